import { radians } from "#protocol/vector";
import { type Facets, nextCorner, SHARP, triangleOf } from "./facets.ts";

/** Two faces enclose a wall when they are within this of parallel. Chamfers and countersinks are 30 degrees or more. */
export const OPPOSED = radians(25);

/** For each triangle, the angle from its normal within which a wall may leave it. */
export interface Leeway {
  /** At a neck, which only an inside corner or a hollow lets differ from the normal. */
  neck: Float32Array;
  any: Float32Array;
}

const [HOLLOW, OUTSIDE_CORNER, BORDER] = [1, 2, 4];

/** `owners` gives each triangle's patch, and `free` tells for each patch whether its equation is unknown. */
export function leewayOf(facets: Facets, owners: Uint32Array, free: boolean[]): Leeway {
  const { triangles, positions } = facets.mesh;
  const { bends, normals } = facets;
  const low = new Float32Array(positions.length).fill(1);
  const high = new Float32Array(positions.length).fill(-1);
  const kinds = new Uint8Array(positions.length / 3);
  for (let corner = 0; corner < triangles.length; corner++) {
    const vertex = triangles[corner];
    const triangle = triangleOf(corner);
    if (bends[corner] > SHARP) kinds[vertex] |= OUTSIDE_CORNER;
    if (bends[corner] < 0) kinds[vertex] |= HOLLOW;
    if (owners[facets.beside(corner)] !== owners[triangle]) kinds[vertex] |= BORDER;
    for (let axis = 0; axis < 3; axis++) {
      low[3 * vertex + axis] = Math.min(low[3 * vertex + axis], normals[3 * triangle + axis]);
      high[3 * vertex + axis] = Math.max(high[3 * vertex + axis], normals[3 * triangle + axis]);
    }
  }
  const range = (i: number): number => (high[i] - low[i]) ** 2;
  const neck = new Float32Array(facets.count).fill(2e-3);
  const any = neck.slice();
  for (let corner = 0; corner < triangles.length; corner++) {
    const vertex = triangles[corner];
    const triangle = triangleOf(corner);
    const kind = kinds[vertex];
    const chord =
      kind & OUTSIDE_CORNER ? 0 : Math.sqrt(range(3 * vertex) + range(3 * vertex + 1) + range(3 * vertex + 2));
    const spread = chord > 0 ? 2 * Math.asin(Math.min(1, chord / 2)) : 0;
    neck[triangle] = Math.max(neck[triangle], -bends[corner], kind & HOLLOW ? spread : 0);
    any[triangle] = Math.max(
      any[triangle],
      neck[triangle],
      free[owners[triangle]] ? spread : 0,
      kind & BORDER ? OPPOSED : 0,
    );
  }
  return { neck, any };
}

/** False when no line that leaves triangle `a` inwards, within `angle` of square, can meet `b` inside `reach`. */
export function canSee(facets: Facets, a: number, b: number, angle: number, reach: number): boolean {
  const { positions: p, triangles } = facets.mesh;
  const { normals: n, noise } = facets;
  const cos = Math.cos(Math.min(angle, Math.PI / 2));
  const sin = Math.sqrt(1 - cos * cos);
  for (let edge = 3 * a; edge < 3 * a + 3; edge++) {
    const from = 3 * triangles[edge];
    const to = 3 * triangles[nextCorner(edge)];
    const x = (p[to + 1] - p[from + 1]) * n[3 * a + 2] - (p[to + 2] - p[from + 2]) * n[3 * a + 1];
    const y = (p[to + 2] - p[from + 2]) * n[3 * a] - (p[to] - p[from]) * n[3 * a + 2];
    const z = (p[to] - p[from]) * n[3 * a + 1] - (p[to + 1] - p[from + 1]) * n[3 * a];
    const length = Math.sqrt(x * x + y * y + z * z);
    let outside = true;
    let shallowest = Infinity;
    let deepest = -Infinity;
    for (let corner = 3 * b; corner < 3 * b + 3; corner++) {
      const dx = p[3 * triangles[corner]] - p[from];
      const dy = p[3 * triangles[corner] + 1] - p[from + 1];
      const dz = p[3 * triangles[corner] + 2] - p[from + 2];
      const depth = -(dx * n[3 * a] + dy * n[3 * a + 1] + dz * n[3 * a + 2]);
      outside &&= (cos * (dx * x + dy * y + dz * z)) / length - sin * depth > 3 * noise;
      shallowest = Math.min(shallowest, depth);
      deepest = Math.max(deepest, depth);
    }
    if (outside || deepest <= noise || shallowest >= reach) return false;
  }
  return true;
}
