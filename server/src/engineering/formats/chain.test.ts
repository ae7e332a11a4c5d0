import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { endOf, isClosed, polygon, polyline } from "#protocol/curves";
import { chain } from "./chain.ts";
import { reversed } from "./segments.ts";
import { areaOf } from "./test-kit.ts";

const line = (...xy) =>
  polyline([
    [xy[0], xy[1], 0],
    [xy[2], xy[3], 0],
  ]);
const square = (x, y) => [
  line(x, y, x + 1, y),
  line(x + 1, y, x + 1, y + 1),
  line(x + 1, y + 1, x, y + 1),
  line(x, y + 1, x, y),
];
const summary = (paths) => paths.map((path) => [isClosed(path), path.segments.length]);

describe("chain", () => {
  it("closes a ring from shuffled, reversed, repeated and slightly parted pieces", () => {
    const piece = fc.record({
      order: fc.nat(),
      flip: fc.boolean(),
      twice: fc.boolean(),
      gap: fc.integer({ min: -4, max: 4 }),
    });
    fc.assert(
      fc.property(fc.array(piece, { minLength: 3, maxLength: 40 }), (pieces) => {
        const step = (2 * Math.PI) / pieces.length;
        const at = (i, gap = 0) => [50 * Math.cos(i * step) + gap / 1000, 50 * Math.sin(i * step), 0];
        const paths = pieces
          .map((choice, i) => ({
            ...choice,
            path: {
              type: "path",
              start: at(i),
              segments: [{ type: "arc", via: at(i + 0.3), to: at(i + 1, choice.gap) }],
            },
          }))
          .sort((a, b) => a.order - b.order)
          .flatMap(({ path, flip, twice }) => (twice ? [path, reversed(path)] : [flip ? reversed(path) : path]));
        const [ring, ...others] = chain(paths, 0.01);
        expect([others, ring.segments.length, endOf(ring)]).toEqual([[], pieces.length, ring.start]);
        expect(areaOf(ring) / (Math.PI * 2500)).toBeCloseTo(1, 3);
      }),
      { seed: 2, numRuns: 40 },
    );
  });

  it("grows an open path at both ends, and leaves a wide gap open", () => {
    const paths = chain([line(1, 0, 2, 0), line(3, 0, 2, 0), line(1, 0, 0, 0), line(3.02, 0, 4, 0)], 0.01);
    expect(paths).toEqual([polyline([0, 1, 2, 3].map((x) => [x, 0, 0])), line(3.02, 0, 4, 0)]);
  });

  it("keeps a loop whole when a stray line or another loop touches it", () => {
    expect(summary(chain([line(0, 0, -1, -1), line(-1, -1, -2, -1), ...square(0, 0)], 0.01))).toEqual([
      [true, 4],
      [false, 2],
    ]);
    expect(summary(chain([...square(0, 0), ...square(1, 1)], 0.01))).toEqual([
      [true, 4],
      [true, 4],
    ]);
  });

  it("drops specks and repeats of a closed path, but keeps an arc over a line", () => {
    const corners = [
      [0, 0, 0],
      [1, 0, 0],
      [1, 1, 0],
    ];
    expect(summary(chain([polygon(corners), polygon(corners.toReversed()), line(5, 5, 5, 5.001)], 0.01))).toEqual([
      [true, 3],
    ]);
    const arc = { type: "path", start: [0, 0, 0], segments: [{ type: "arc", via: [1, 1, 0], to: [2, 0, 0] }] };
    expect(areaOf(chain([arc, line(0, 0, 2, 0)], 0.01)[0])).toBeCloseTo(Math.PI / 2, 4);
  });

  it("closes an arc that all but meets itself", () => {
    const arc = {
      type: "path",
      start: [1, 0, 0],
      segments: [{ type: "arc", via: [-1, 0, 0], to: [Math.cos(0.001), -Math.sin(0.001), 0] }],
    };
    expect(areaOf(chain([arc], 0.01)[0])).toBeCloseTo(Math.PI, 2);
  });
});
