import type { Curve, Segment } from "./geometry.ts";
import { column, type Matrix, mapPoint, mapVector } from "./matrix.ts";
import { add, along, cross, distance, dot, norm, perpendicular, scale, subtract, unit, type Vec3 } from "./vector.ts";

export type Path = Extract<Curve, { type: "path" }>;
export type Circle = Extract<Curve, { type: "circle" }>;

export interface Arc {
  centre: Vec3;
  normal: Vec3;
  radius: number;
  /** Radians, anticlockwise about the normal. */
  sweep: number;
}

export const endOf = (path: Path): Vec3 => path.segments[path.segments.length - 1].to;

export const isClosed = (curve: Curve): boolean =>
  curve.type === "circle" || (curve.type === "path" && distance(curve.start, endOf(curve)) < 1e-7);

export const polyline = (points: Vec3[]): Path => ({
  type: "path",
  start: points[0],
  segments: points.slice(1).map((to) => ({ type: "line", to })),
});

export const polygon = (points: Vec3[]): Path => polyline([...points, points[0]]);

/** The arc through three points. Its radius is not finite if they lie on a line. */
export function arcThrough(from: Vec3, via: Vec3, to: Vec3): Arc {
  const [a, b] = [subtract(via, from), subtract(to, from)];
  const n = cross(a, b);
  const offset = scale(add(scale(cross(n, a), dot(b, b)), scale(cross(b, n), dot(a, a))), 1 / (2 * dot(n, n)));
  const [centre, normal] = [add(from, offset), unit(n)];
  const [start, end] = [subtract(from, centre), subtract(to, centre)];
  const angle = Math.atan2(dot(cross(start, end), normal), dot(start, end));
  return { centre, normal, radius: norm(offset), sweep: angle > 0 ? angle : angle + 2 * Math.PI };
}

/** The point of an arc that lies `angle` radians on from `from`. */
export function pointOnArc(arc: Pick<Arc, "centre" | "normal">, from: Vec3, angle: number): Vec3 {
  const spoke = subtract(from, arc.centre);
  return along(along(arc.centre, spoke, Math.cos(angle)), cross(unit(arc.normal), spoke), Math.sin(angle));
}

export const pointOnBezier = (poles: Vec3[], t: number): Vec3 =>
  poles.length === 1
    ? poles[0]
    : pointOnBezier(
        poles.slice(1).map((pole, i) => along(poles[i], subtract(pole, poles[i]), t)),
        t,
      );

const between = (count: number, at: (t: number) => Vec3): Vec3[] =>
  Array.from({ length: count - 1 }, (_, i) => at((i + 1) / count));

function insideArc(arc: Arc, from: Vec3, tolerance: number): Vec3[] {
  const step = Math.min(Math.PI / 12, 2 * Math.acos(Math.max(0, 1 - tolerance / arc.radius)));
  return between(Math.max(2, Math.ceil(arc.sweep / step)), (t) => pointOnArc(arc, from, arc.sweep * t));
}

function insideSegment(from: Vec3, segment: Segment, tolerance: number): Vec3[] {
  if (segment.type === "line") return [];
  if (segment.type === "arc") return insideArc(arcThrough(from, segment.via, segment.to), from, tolerance);
  const poles = [from, ...segment.controls, segment.to];
  const bend = Math.max(...poles.slice(2).map((pole, i) => distance(add(pole, poles[i]), scale(poles[i + 1], 2))));
  return between(Math.max(2, Math.ceil(Math.sqrt((0.75 * bend) / tolerance))), (t) => pointOnBezier(poles, t));
}

/** Points whose chords stay within `tolerance` of the curve. A closed curve ends with its first point. */
export function flatten(curve: Path | Circle, tolerance: number): Vec3[] {
  if (curve.type === "circle") {
    const start = along(curve.centre, perpendicular(curve.normal), curve.radius);
    return [start, ...insideArc({ ...curve, sweep: 2 * Math.PI }, start, tolerance), start];
  }
  const pieces = curve.segments.flatMap((segment, i) => [
    ...insideSegment(i ? curve.segments[i - 1].to : curve.start, segment, tolerance),
    segment.to,
  ]);
  return [curve.start, ...pieces];
}

/** The curve under a map that keeps angles. */
export function mapCurve<C extends Path | Circle>(curve: C, matrix: Matrix): C {
  const at = (point: Vec3): Vec3 => mapPoint(matrix, point);
  if (curve.type === "circle") {
    const radius = curve.radius * norm(column(matrix, 0));
    return { ...curve, centre: at(curve.centre), normal: unit(mapVector(matrix, curve.normal)), radius };
  }
  const segments = curve.segments.map((segment): Segment => {
    if (segment.type === "line") return { type: "line", to: at(segment.to) };
    if (segment.type === "arc") return { type: "arc", via: at(segment.via), to: at(segment.to) };
    return { type: "bezier", controls: segment.controls.map(at), to: at(segment.to) };
  });
  return { ...curve, start: at(curve.start), segments };
}
