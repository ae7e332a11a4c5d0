import { pointOnArc } from "#protocol/curves";
import { along, perpendicular, radians, type Vec2, type Vec3 } from "#protocol/vector";
import { roundSolid, type SolidOperation, turnedSolid } from "../primitives.ts";

export interface HoleForm {
  diameter: number;
  /** Without it, the hole goes through. */
  depth?: number;
  /** Whether a through hole goes on through further walls. */
  throughAll?: boolean;
  /** The wide part at the mouth: a counterbore's, or with `angle` a countersink's. */
  head?: { diameter: number; depth: number; angle?: number };
}

/** Where a hole meets the material. Distances run along the drill from `mouth`. */
export interface Site {
  mouth: Vec3;
  /** How far before the mouth the cutter starts. */
  lead: number;
  /** Where the material ends, and where a cutter that goes through it ends. */
  thickness: number;
  beyond: number;
}

export const countersinkDepth = (headDiameter: number, diameter: number, angle: number): number =>
  (headDiameter - diameter) / 2 / Math.tan(radians(angle / 2));

/**
 * Finds the material under a point. From `outside`, the drill takes the first wall on its line; otherwise the wall
 * whose surface is nearest the point. Over a smaller hole, the material around that one counts.
 */
export function siteAt(
  spansAt: (point: Vec3) => Vec2[],
  point: Vec3,
  axis: Vec3,
  form: HoleForm,
  outside: boolean,
): Site | undefined {
  const widest = form.head?.diameter ?? form.diameter;
  const rim = along(point, perpendicular(axis), 0.49 * widest);
  const around = () =>
    [0, 1, 2, 3, 4, 5].map((i) => spansAt(pointOnArc({ centre: point, normal: axis }, rim, radians(60 * i))));
  const central = spansAt(point);
  const lines = central.length ? [central] : around();
  if (lines.some((spans) => !spans.length)) return undefined;
  const [spans] = lines;
  const nearest = (best: number, [enter]: Vec2, index: number) =>
    Math.abs(enter) < Math.abs(spans[best][0]) ? index : best;
  const first = outside ? 0 : spans.reduce(nearest, 0);
  const last = form.throughAll ? spans.length - 1 : first;
  const [enter, leave] = [spans[first][0], spans[last][1]];
  // A sloping or curved surface needs the cutter to run on into the air, but not as far as the next wall.
  const air = (gap: number): number => Math.min(2 * widest, gap / 2);
  return {
    mouth: along(point, axis, enter),
    lead: outside ? enter + widest : air(enter - (spans[first - 1]?.[1] ?? -Infinity)),
    thickness: leave - enter,
    beyond: leave - enter + air((spans[last + 1]?.[0] ?? Infinity) - leave),
  };
}

/** The solid that one hole takes away. A blind hole has a flat bottom. */
export function holeCutter(
  { mouth, lead, beyond }: Site,
  axis: Vec3,
  { diameter, depth = beyond, head }: HoleForm,
): SolidOperation {
  if (!head) return roundSolid(along(mouth, axis, -lead), axis, diameter, diameter, lead + depth);
  const [wide, narrow] = [head.diameter / 2, diameter / 2];
  const section: Vec2[] = [
    [0, -lead],
    [wide, -lead],
    [wide, head.angle ? 0 : head.depth],
    [narrow, head.depth],
    [narrow, depth],
    [0, depth],
  ];
  return turnedSolid(mouth, axis, section);
}
