import { type Path, pointOnBezier } from "#protocol/curves";
import type { Segment } from "#protocol/geometry";
import { add, along, distance, parallel, scale, subtract, type Vec3 } from "#protocol/vector";

/** A control point as x, y and z times its weight, then the weight. */
export type Pole = number[];

export interface Nurbs {
  degree: number;
  poles: Pole[];
  /** As many as the poles and the degree together, and one more. */
  knots: number[];
}

export const MAX_DEGREE = 25;
/** How far a fitted Bézier may stray, as a share of the length of the span it stands for. */
const FIT = 1e-5;
const MAX_HALVINGS = 10;

const placeOf = ([x, y, z, weight]: Pole): Vec3 => [x / weight, y / weight, z / weight];

/** De Boor's rule with its own parameter at each level. */
function blossom({ degree, poles, knots }: Nurbs, span: number, parameter: (level: number) => number): Pole {
  const row = poles.slice(span - degree, span + 1);
  for (let level = 1; level <= degree; level++) {
    for (let j = degree; j >= level; j--) {
      const low = knots[span - degree + j];
      const share = (parameter(level) - low) / (knots[span + 1 + j - level] - low);
      row[j] = row[j].map((value, axis) => share * value + (1 - share) * row[j - 1][axis]);
    }
  }
  return row[degree];
}

/** A pole of the Bézier curve that the span makes between two parameters. */
const bezierPole = (nurbs: Nurbs, span: number, from: number, to: number, index: number): Pole =>
  blossom(nurbs, span, (level) => (level <= index ? to : from));

function fitCubics(nurbs: Nurbs, span: number, from: number, to: number, tolerance: number, depth: number): Segment[] {
  const { degree } = nurbs;
  const [a, b, c, d] = [0, 1, degree - 1, degree].map((index) => bezierPole(nurbs, span, from, to, index));
  const handle = (end: Pole, next: Pole): Vec3 =>
    along(placeOf(end), subtract(placeOf(next), placeOf(end)), (degree * next[3]) / (3 * end[3]));
  const cubic = [placeOf(a), handle(a, b), handle(d, c), placeOf(d)];
  const near = (t: number): boolean =>
    distance(pointOnBezier(cubic, t), placeOf(blossom(nurbs, span, () => from + t * (to - from)))) <= tolerance;
  if (depth === MAX_HALVINGS || [0.5, 0.25, 0.75].every(near)) {
    return [{ type: "bezier", controls: [cubic[1], cubic[2]], to: cubic[3] }];
  }
  const middle = (from + to) / 2;
  return [
    ...fitCubics(nurbs, span, from, middle, tolerance, depth + 1),
    ...fitCubics(nurbs, span, middle, to, tolerance, depth + 1),
  ];
}

/** The arc that a rational quadratic draws, if it is circular. */
function arcOf(poles: Pole[]): Segment | undefined {
  const [from, apex, to] = poles.map(placeOf);
  const weight = poles[1][3] / Math.sqrt(poles[0][3] * poles[2][3]);
  const leg = distance(from, apex);
  const circular = Math.abs(leg - distance(apex, to)) + Math.abs(2 * leg * weight - distance(from, to)) < 1e-7 * leg;
  if (!circular || parallel(subtract(apex, from), subtract(to, from))) return undefined;
  return { type: "arc", via: scale(along(add(from, to), apex, 2 * weight), 1 / (2 + 2 * weight)), to };
}

function segmentsOf(nurbs: Nurbs, span: number): Segment[] {
  const { degree, knots } = nurbs;
  const [from, to] = [knots[span], knots[span + 1]];
  const poles = Array.from({ length: degree + 1 }, (_, index) => bezierPole(nurbs, span, from, to, index));
  const points = poles.map(placeOf);
  const length = points.reduce((sum, point, i) => sum + (i && distance(points[i - 1], point)), 0);
  if (length < 1e-9) return [];
  if (length - distance(points[0], points[degree]) <= 1e-14 * length) return [{ type: "line", to: points[degree] }];
  if (degree <= 3 && poles.every((pole) => Math.abs(pole[3] / poles[0][3] - 1) < 1e-12)) {
    return [{ type: "bezier", controls: points.slice(1, -1), to: points[degree] }];
  }
  const arc = degree === 2 ? arcOf(poles) : undefined;
  return arc ? [arc] : fitCubics(nurbs, span, from, to, FIT * length, 0);
}

/** Exact for lines, circular arcs and plain splines up to cubics; other spans are fitted. Undefined if it has no length. */
export function nurbsPath(nurbs: Nurbs): Path | undefined {
  const { degree, poles, knots } = nurbs;
  const spans = poles.map((_, span) => span).filter((span) => span >= degree && knots[span] < knots[span + 1]);
  const segments = spans.flatMap((span) => segmentsOf(nurbs, span));
  if (segments.length === 0) return undefined;
  return { type: "path", start: placeOf(blossom(nurbs, spans[0], () => knots[spans[0]])), segments };
}
