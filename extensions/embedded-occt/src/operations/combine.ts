import { HostError } from "#protocol/errors";
import { rounded } from "#protocol/units";
import { boxCentre } from "#protocol/vector";
import { parsed, textOf } from "../body.ts";
import { labelOf } from "../draft.ts";
import { type BooleanKind, combine } from "../kernel/boolean.ts";
import { gapBetween, volumeOf } from "../kernel/measure.ts";
import { type OcShape, scoped } from "../kernel/runtime.ts";
import { usesOf } from "../kernel/topology.ts";
import { remembered } from "../memo.ts";
import type { Row } from "../workspace/rows.ts";
import { erase, measureSound, type Operations, reshape, sameVolume, solidOf } from "./edits.ts";

const overlaps = (a: OcShape, b: OcShape): boolean => scoped(() => volumeOf(combine("intersection", a, [b])) > 1e-9);

function missed(target: Row, targetShape: OcShape, tool: Row, toolShape: OcShape): HostError {
  const gap = rounded(gapBetween(targetShape, toolShape).distance);
  const who = tool.name ? labelOf(tool) : `The cut at [${boxCentre(tool).map((value) => rounded(value))}] mm`;
  const how = gap > 0 ? `misses ${labelOf(target)} by ${gap} mm` : `only touches ${labelOf(target)}`;
  return new HostError("FAILED", `${who} ${how}, so it would remove nothing. Move it so that the two overlap.`);
}

/** The result as text, and the tools of a difference that left no face in it. */
function combined(kind: BooleanKind, target: OcShape, tools: OcShape[]): { text: string; unused: number[] } {
  const unused: number[] = [];
  // With several tools the kernel would intersect with their union, where users mean what all have in common.
  const exact =
    kind === "intersection"
      ? tools.reduce((sofar, tool) => (usesOf(sofar, "Solid").length ? combine(kind, sofar, [tool]) : sofar), target)
      : combine(kind, target, tools, kind === "difference" ? (index) => unused.push(index) : undefined);
  return { text: textOf(exact), unused };
}

export const COMBINE: Operations<"boolean"> = {
  boolean(draft, { operation, target: ref, tools: refs, keep_tools, all_instances }) {
    const target = draft.one(ref);
    const named = draft.outermost(refs);
    const tools = named.flatMap((row) => draft.withMembers(row)).filter((row) => row.kind !== "group");
    if (tools.some((tool) => tool.id === target.id)) {
      throw new HostError("INVALID", `${labelOf(target)} cannot be both the target and a tool.`);
    }
    const shape = solidOf(draft, target);
    const shapes = tools.map((tool) => solidOf(draft, tool));

    const { text, unused } = remembered([operation, ...[shape, ...shapes].map(textOf)], () =>
      combined(operation, shape, shapes),
    );
    const exact = parsed(text);
    if (!usesOf(exact, "Solid").length) {
      const why = operation === "difference" ? "the cut takes all of it" : "the solids have no volume in common";
      throw new HostError("FAILED", `Nothing would be left of ${labelOf(target)}: ${why}.`);
    }
    const measures = measureSound(
      { exact },
      `The ${operation} gives an invalid solid. Avoid faces that nearly coincide.`,
    );
    const unchanged = sameVolume(target.kind === "mesh" ? volumeOf(shape) : target.volume, measures.volume);
    if (operation === "difference") {
      const miss = unchanged ? 0 : unused.find((index) => !overlaps(shape, shapes[index]));
      if (miss !== undefined) throw missed(target, shape, tools[miss], shapes[miss]);
    } else if (unchanged) {
      const why = operation === "union" ? "the tools lie wholly inside it" : "it lies wholly inside the tools";
      throw new HostError("FAILED", `The ${operation} would not change ${labelOf(target)}: ${why}.`);
    }
    const changed = reshape(draft, target, { exact }, measures, all_instances);
    if (!keep_tools) for (const tool of named) erase(draft, tool);
    return { rows: [changed] };
  },
};
