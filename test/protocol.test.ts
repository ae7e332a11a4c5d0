import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { arcThrough, flatten, pointOnArc } from "#protocol/curves";
import { frame, LineReader } from "#protocol/framing";
import { compose, IDENTITY, inverse, reflection, rotation, scaling } from "#protocol/matrix";
import { distance } from "#protocol/vector";
import { freshComputer } from "./support/client.ts";
import { inMemoryHost } from "./support/embedded.ts";
import { openApplication } from "./support/mocked.ts";
import { replay, vectors } from "./support/replay.ts";

const seed = 7;
const read = (chunks, reader = new LineReader(1e6)) =>
  chunks.flatMap((chunk) => [...reader.push(chunk)]).map((line) => JSON.parse(line));

describe("framing", () => {
  test.each(vectors("framing"))("$name", ({ chunks, messages }) => {
    expect(read(chunks.map((hex) => Buffer.from(hex, "hex")))).toEqual(messages);
  });

  test("any text survives being cut anywhere", () => {
    const texts = fc.array(fc.string({ unit: "grapheme" }), { minLength: 1 });
    const property = fc.property(texts, fc.integer({ min: 1, max: 9 }), (messages, step) => {
      const bytes = Buffer.from(messages.map(frame).join(""));
      const chunks = Array.from({ length: Math.ceil(bytes.length / step) }, (_, i) =>
        bytes.subarray(i * step, (i + 1) * step),
      );
      expect(read(chunks)).toEqual(messages);
    });
    fc.assert(property, { seed });
  });

  test("a line past the limit is refused before it ends", () => {
    expect(() => read([Buffer.alloc(8, "x"), Buffer.alloc(8, "x")], new LineReader(10))).toThrow(/longer than 10/);
  });
});

describe.each([false, true])("the embedded host behind a socket (pipe: %s)", (pipe) => {
  let mock: unknown;
  beforeAll(async () => {
    ({ mock } = await openApplication(freshComputer(), { pipe }, inMemoryHost()));
  });
  test.each(vectors("conversations"))("$name", (conversation) => replay(mock, conversation));
});

describe("geometry", () => {
  const number = fc.integer({ min: -1000, max: 1000 }).map((n) => n / 10);
  const point = fc.tuple(number, number, number);
  const direction = point.filter((v) => v.some(Boolean));

  test("a map and its inverse cancel", () => {
    const property = fc.property(direction, number, point, (axis, angle, pivot) => {
      const map = [
        rotation(axis, angle, pivot),
        scaling([2, 3, 0.5], pivot),
        reflection(pivot.map((v) => v + 0.05)),
      ].reduce(compose);
      for (const [i, value] of compose(map, inverse(map)).entries()) expect(value).toBeCloseTo(IDENTITY[i], 8);
    });
    fc.assert(property, { seed });
  });

  test("an arc through three points ends at the third, and its chords stay within the tolerance", () => {
    const property = fc.property(point, point, point, (start, via, to) => {
      const arc = arcThrough(start, via, to);
      fc.pre(arc.radius < 1000);
      expect(distance(pointOnArc(arc, start, arc.sweep), to)).toBeLessThan(1e-6);
      const [a, b] = flatten({ type: "path", start, segments: [{ type: "arc", via, to }] }, 0.01);
      expect(arc.radius - Math.sqrt(arc.radius ** 2 - (distance(a, b) / 2) ** 2)).toBeLessThanOrEqual(0.010001);
    });
    fc.assert(property, { seed });
  });
});
