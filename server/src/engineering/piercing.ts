import { type Mesh, pointAt } from "#protocol/mesh";
import { cross, dot, perpendicular, unit, type Vec2, type Vec3 } from "#protocol/vector";

/** Keeps a line off the edges between triangles, which round figures would otherwise hit exactly. */
const NUDGE_MM: Vec2 = [1.37e-8, 0.83e-8];

/**
 * For a closed mesh and a direction: a function from a point to the stretches of material on the line through it, in
 * order, each as the distances from the point at which the line enters and leaves.
 */
export function piercing(mesh: Mesh, direction: Vec3): (point: Vec3) => Vec2[] {
  const [w, u] = [unit(direction), perpendicular(direction)];
  const v = cross(w, u);
  const [xs, ys, zs] = [u, v, w].map((axis) =>
    Float64Array.from({ length: mesh.positions.length / 3 }, (_, vertex) => dot(pointAt(mesh.positions, vertex), axis)),
  );
  const { triangles } = mesh;
  return (point) => {
    const [x, y, z] = [dot(point, u) + NUDGE_MM[0], dot(point, v) + NUDGE_MM[1], dot(point, w)];
    const side = (a: number, b: number): number => (xs[a] - x) * (ys[b] - y) - (xs[b] - x) * (ys[a] - y);
    const hits: number[] = [];
    for (let corner = 0; corner < triangles.length; corner += 3) {
      const a = triangles[corner];
      const b = triangles[corner + 1];
      const c = triangles[corner + 2];
      const ab = side(a, b);
      const bc = side(b, c);
      if (ab * bc <= 0) continue;
      const ca = side(c, a);
      if (ab * ca > 0) hits.push((bc * zs[a] + ca * zs[b] + ab * zs[c]) / (ab + bc + ca) - z);
    }
    hits.sort((first, second) => first - second);
    return Array.from({ length: hits.length >> 1 }, (_, span): Vec2 => [hits[2 * span], hits[2 * span + 1]]);
  };
}
