import type { Path } from "#protocol/curves";
import type { Segment } from "#protocol/geometry";
import { along, distance, scale, subtract, type Vec3 } from "#protocol/vector";

/**
 * The smooth cubic spline through distinct points, with knots spaced by chord length. An end with no tangent is left
 * unbent. A closed spline lists its first point once.
 */
export function splineThrough(points: Vec3[], closed: boolean, startTangent?: Vec3, endTangent?: Vec3): Path {
  const count = points.length;
  const ends = closed ? [...points.slice(1), points[0]] : points.slice(1);
  const chords = ends.map((end, i) => distance(points[i], end));
  const slopes = ends.map((end, i) => scale(subtract(end, points[i]), 1 / chords[i]));
  const tangents = points.map((_, i) => slopes[Math.min(i, slopes.length - 1)]);
  const settle = (i: number): Vec3 => {
    const [before, after] = [(i + count - 1) % count, (i + 1) % count];
    const pull = (chord: number, neighbour: number): Vec3 =>
      along(scale(slopes[chord], 1.5), tangents[neighbour], -0.5);
    if (!closed && i === 0) return startTangent ?? pull(i, after);
    if (!closed && after === 0) return endTangent ?? pull(before, before);
    const share = chords[i] / (chords[before] + chords[i]);
    return along(scale(pull(before, before), share), pull(i, after), 1 - share);
  };
  // Each sweep at least halves the error.
  for (let sweep = 0; sweep < 40; sweep++) for (let i = 0; i < count; i++) tangents[i] = settle(i);
  const segments = ends.map((to, i): Segment => {
    const controls = [
      along(points[i], tangents[i], chords[i] / 3),
      along(to, tangents[(i + 1) % count], -chords[i] / 3),
    ];
    return { type: "bezier", controls, to };
  });
  return { type: "path", start: points[0], segments };
}
