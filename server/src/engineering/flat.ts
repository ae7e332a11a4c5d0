import { type Circle, flatten, mapCurve, type Path } from "#protocol/curves";
import type { Profile } from "#protocol/geometry";
import { fromColumns, inverse, type Matrix, translation } from "#protocol/matrix";
import {
  along,
  areaVector,
  type Box,
  boxOf,
  boxSize,
  cross,
  distance,
  ORIGIN,
  parallel,
  subtract,
  unit,
  type Vec3,
  X,
  Z,
} from "#protocol/vector";
import type { Outline } from "./formats/types.ts";
import { nearPairs } from "./pairs.ts";

export type Loop = Path | Circle;

const SPACING_MM = 10;

export const loopsOf = (profile: Profile): Loop[] => [profile.outer, ...(profile.holes ?? [])] as Loop[];

export const boxOfLoops = (loops: Loop[]): Box => boxOf(loops.flatMap((loop) => flatten(loop, 0.001)));

/** The map that lays a loop in the XY plane. One that is level stays as seen from above; another turns its longest straight side along X. */
export function layingFlat(outer: Loop, normal: Vec3): Matrix {
  const points = flatten(outer, 0.1);
  if (parallel(normal, Z)) return translation([0, 0, -points[0][2]]);
  const sides = points
    .slice(1)
    .map((to, index) => ({ by: subtract(to, points[index]), length: distance(to, points[index]) }));
  const u = unit(sides.reduce((longest, side) => (side.length > longest.length + 1e-6 ? side : longest)).by);
  return inverse(fromColumns(u, cross(unit(normal), u), unit(normal), points[0]));
}

/** A point just inside a closed loop. */
export function justInside(loop: Loop): Vec3 {
  const points = flatten(loop, 0.005);
  const side = subtract(points[1], points[0]);
  return along(along(points[0], side, 0.5), unit(cross(areaVector(points), side)), 0.05);
}

/** Parts that would overlap on the sheet are set out in rows. Each part is one or more outlines that move together. */
export function setOut(parts: Outline[][]): Outline[] {
  const boxes = parts.map((outlines) => boxOfLoops(outlines.flatMap(({ loops }) => loops as Loop[])));
  if (nearPairs(boxes, 0).next().done) return parts.flat();
  const rowWidth =
    1.5 *
    Math.sqrt(boxes.reduce((sum, box) => sum + (boxSize(box)[0] + SPACING_MM) * (boxSize(box)[1] + SPACING_MM), 0));
  let [corner, rowHeight] = [ORIGIN, 0];
  return parts.flatMap((outlines, index) => {
    const [width, height] = boxSize(boxes[index]);
    if (corner[0] > 0 && corner[0] + width > rowWidth)
      [corner, rowHeight] = [[0, corner[1] + rowHeight + SPACING_MM, 0], 0];
    const move = translation(subtract(corner, boxes[index].min));
    [corner, rowHeight] = [along(corner, X, width + SPACING_MM), Math.max(rowHeight, height)];
    return outlines.map((outline) => ({
      ...outline,
      loops: outline.loops.map((loop) => mapCurve(loop as Loop, move)),
    }));
  });
}
