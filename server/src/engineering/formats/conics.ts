import { arcThrough, type Circle, isClosed, mapCurve, type Path } from "#protocol/curves";
import type { Segment } from "#protocol/geometry";
import { keepsAngles, type Matrix, mapPoint, mapVector } from "#protocol/matrix";
import { along, cross, distance, dot, norm, perpendicular, scale, subtract, unit, type Vec3 } from "#protocol/vector";
import { nurbsPath } from "./nurbs.ts";
import { startOf } from "./segments.ts";

export const TURN = 2 * Math.PI;

/** The points `centre + u cos t + v sin t`. */
export interface Ellipse {
  centre: Vec3;
  u: Vec3;
  v: Vec3;
}

const isRound = ({ u, v }: Ellipse): boolean =>
  Math.abs(dot(v, v) - dot(u, u)) + Math.abs(dot(u, v)) < 1e-9 * dot(u, u);

function ellipsePath(ellipse: Ellipse, from: number, sweep: number): Path | undefined {
  const { centre, u, v } = ellipse;
  const at = (t: number, reach = 1): Vec3 => along(along(centre, u, reach * Math.cos(t)), v, reach * Math.sin(t));
  if (isRound(ellipse) && sweep < 0.95 * TURN) {
    const to = at(from + sweep);
    const segment: Segment = sweep < 1e-6 ? { type: "line", to } : { type: "arc", via: at(from + sweep / 2), to };
    return { type: "path", start: at(from), segments: [segment] };
  }
  const spans = Math.ceil((4 * sweep) / TURN);
  const half = sweep / spans / 2;
  const poles = Array.from({ length: 2 * spans + 1 }, (_, i) => {
    const weight = i % 2 ? Math.cos(half) : 1;
    return [...scale(at(from + i * half, 1 / weight), weight), weight];
  });
  const knots = Array.from({ length: 2 * spans + 4 }, (_, i) => Math.max(0, Math.min(spans, Math.floor((i - 1) / 2))));
  return nurbsPath({ degree: 2, poles, knots });
}

/** A closed path of arcs that share a centre is a circle. */
export function simplest(path: Path): Path | Circle {
  if (!isClosed(path)) return path;
  let circle: Circle | undefined;
  for (const [i, segment] of path.segments.entries()) {
    if (segment.type !== "arc") return path;
    const { centre, normal, radius } = arcThrough(startOf(path, i), segment.via, segment.to);
    circle ??= { type: "circle", centre, normal, radius };
    if (!(distance(centre, circle.centre) < 1e-6 * radius && dot(normal, circle.normal) > 1 - 1e-12)) return path;
  }
  return circle ?? path;
}

/** Part of an ellipse, by its parameter in radians; true arcs or a circle if it is round. Undefined if it has no size. */
export function conic(ellipse: Ellipse, from: number, sweep: number): Path | Circle | undefined {
  const { centre, u, v } = ellipse;
  if (norm(u) + norm(v) === 0) return undefined;
  if (sweep < TURN - 1e-6) return ellipsePath(ellipse, from, sweep);
  if (isRound(ellipse)) return { type: "circle", centre, normal: unit(cross(u, v)), radius: norm(u) };
  const path = ellipsePath(ellipse, from, TURN);
  if (!path) return undefined;
  const last = path.segments[path.segments.length - 1];
  return { ...path, segments: path.segments.with(-1, { ...last, to: path.start }) };
}

/** The curve under any affine map: arcs that are stretched become ellipses. */
export function placeCurve(curve: Path | Circle, matrix: Matrix): Path | Circle | undefined {
  if (keepsAngles(matrix)) return mapCurve(curve, matrix);
  const mapped = (centre: Vec3, normal: Vec3, spoke: Vec3): Ellipse => ({
    centre: mapPoint(matrix, centre),
    u: mapVector(matrix, spoke),
    v: mapVector(matrix, cross(unit(normal), spoke)),
  });
  if (curve.type === "circle") {
    return conic(mapped(curve.centre, curve.normal, scale(perpendicular(curve.normal), curve.radius)), 0, TURN);
  }
  const moved = mapCurve(curve, matrix);
  const segments = curve.segments.flatMap((segment, i) => {
    if (segment.type !== "arc") return [moved.segments[i]];
    const { centre, normal, sweep } = arcThrough(startOf(curve, i), segment.via, segment.to);
    const pieces = ellipsePath(mapped(centre, normal, subtract(startOf(curve, i), centre)), 0, sweep)?.segments ?? [];
    return pieces.map((piece, k) => (k === pieces.length - 1 ? { ...piece, to: moved.segments[i].to } : piece));
  });
  return segments.length ? { ...moved, segments } : undefined;
}
