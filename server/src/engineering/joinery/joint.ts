import { polygon } from "#protocol/curves";
import type { Ref } from "#protocol/geometry";
import { fromColumns, mapVector } from "#protocol/matrix";
import type { Operation } from "#protocol/operations";
import { type Box, ORIGIN, scale, type Vec2, type Vec3 } from "#protocol/vector";
import type { Axes } from "./blank.ts";

/** Why a joint cannot be made. The caller words the lengths, in its user's units. */
export class Misfit extends Error {
  constructor(readonly worded: (length: (mm: number) => string) => string) {
    super(worded((mm) => `${mm} mm`));
  }
}

/** The thinnest finger, pin or tail that is made. */
export const THINNEST_MM = 0.5;

/** An outline in world coordinates, and the way it is extruded. */
export interface Prism {
  outline: Vec3[];
  vector: Vec3;
}

/** One change to one of a joint's boards, which are numbered as the caller gave them. */
export interface Step {
  board: number;
  operation: "union" | "difference";
  prism: Prism;
  /** Only as much of the prism counts as this board fills before the joint is made. */
  within?: number;
}

export interface Joint {
  steps: Step[];
  /** What was chosen: in millimetres, and the rest. */
  lengths: Record<string, number | number[]>;
  facts: Record<string, string | number>;
}

/** An outline along axes 0 and 2, extruded through a box's range along axis 1. */
export function prismOf(axes: Axes, outline: Vec2[], { min, max }: Box): Prism {
  const toWorld = fromColumns(...axes, ORIGIN);
  return {
    outline: outline.map(([u, w]) => mapVector(toWorld, [u, min[1], w])),
    vector: scale(axes[1], max[1] - min[1]),
  };
}

export function blockOf(axes: Axes, box: Box): Prism {
  const [[u0, , w0], [u1, , w1]] = [box.min, box.max];
  return prismOf(
    axes,
    [
      [u0, w0],
      [u1, w0],
      [u1, w1],
      [u0, w1],
    ],
    box,
  );
}

export const adding = (board: number, prism: Prism): Step => ({ board, operation: "union", prism });
export const cutting = (board: number, prism: Prism): Step => ({ board, operation: "difference", prism });

/** The steps as extrusions and booleans. Each label starts with `stem`. */
export function operationsOf(steps: Step[], boards: Ref[], stem: string): Operation[] {
  const tool = (at: number) => ({ result: `${stem}t${at}` });
  const tools = steps.flatMap(({ prism: { outline, vector }, within }, at): Operation[] => {
    const made: Operation = { op: "extrude", as: tool(at).result, profile: { outer: polygon(outline) }, vector };
    if (within === undefined) return [made];
    return [
      made,
      { op: "boolean", operation: "intersection", target: tool(at), tools: [boards[within]], keep_tools: true },
    ];
  });
  const changes = steps.map(
    ({ board, operation }, at): Operation => ({ op: "boolean", operation, target: boards[board], tools: [tool(at)] }),
  );
  return [...tools, ...changes];
}
