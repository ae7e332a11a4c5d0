import earcut from "earcut";
import { pointsOf } from "#protocol/mesh";
import { areaVector, cross, dot, norm, parallel, perpendicular, subtract, unit, type Vec3 } from "#protocol/vector";

const turnAt = (loop: Vec3[], i: number): Vec3 =>
  cross(subtract(loop[i], loop[(i + 3) % 4]), subtract(loop[(i + 1) % 4], loop[i]));

/**
 * Earcut may run an edge past a vertex that lies on it, which would leave a crack in a solid. Such triangles are split
 * at that vertex.
 */
function conforming(corners: number[], loops: Vec3[][]): number[] {
  const points = loops.flat();
  const count = points.length;
  if (corners.length === 3 * (count + 2 * loops.length - 4)) return corners;
  const unpaired = new Set<number>();
  const pair = (a: number, b: number) => unpaired.delete(b * count + a) || unpaired.add(a * count + b);
  let first = 0;
  for (const { length } of loops) {
    for (let i = 0; i < length; i++) pair(first + ((i + 1) % length), first + i);
    first += length;
  }
  const waiting = [...pointsOf(corners)];
  for (const triangle of waiting) for (let i = 0; i < 3; i++) pair(triangle[i], triangle[(i + 1) % 3]);
  const suspects = [...new Set([...unpaired].map((edge) => edge % count))];
  const passedBy = (a: number, b: number): number[] => {
    if (!unpaired.delete(a * count + b)) return [];
    const edge = subtract(points[b], points[a]);
    const reach = (vertex: number): number => dot(subtract(points[vertex], points[a]), edge) / dot(edge, edge);
    const onEdge = (vertex: number): boolean =>
      reach(vertex) > 0 && reach(vertex) < 1 && parallel(subtract(points[vertex], points[a]), edge, 1e-9);
    return suspects.filter(onEdge).sort((p, q) => reach(p) - reach(q));
  };
  const done: number[] = [];
  for (const triangle of waiting) {
    const split = [0, 1, 2].some((i) => {
      const [a, b, c] = [triangle[i], triangle[(i + 1) % 3], triangle[(i + 2) % 3]];
      const stops = [a, ...passedBy(a, b), b];
      if (stops.length > 2) for (let k = 1; k < stops.length; k++) waiting.push([stops[k - 1], stops[k], c]);
      return stops.length > 2;
    });
    if (!split) done.push(...triangle);
  }
  return done;
}

/**
 * Triangles that fill a flat or nearly flat polygon and run the same way round as its outline, as places in the
 * outline followed by the holes.
 */
export function triangulate(outline: Vec3[], holes: Vec3[][] = []): number[] {
  if (holes.length === 0 && outline.length === 4) {
    return dot(turnAt(outline, 1), turnAt(outline, 3)) > 0 ? [0, 1, 2, 0, 2, 3] : [0, 1, 3, 1, 2, 3];
  }
  const normal = areaVector(outline);
  if (norm(normal) === 0) return [];
  const u = perpendicular(normal);
  const v = cross(unit(normal), u);
  const flat = [outline, ...holes].flat().flatMap((point) => [dot(point, u), dot(point, v)]);
  let count = outline.length;
  const starts = holes.map((hole) => {
    count += hole.length;
    return count - hole.length;
  });
  return conforming(earcut(flat, starts), [outline, ...holes]);
}
