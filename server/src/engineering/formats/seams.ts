import { type Mesh, nextCorner, pointsOf, weld } from "#protocol/mesh";
import { boxOf, boxSize, norm } from "#protocol/vector";
import { Places } from "./snap.ts";

/** The rounding noise of single precision, as a share of a mesh's size. */
const NOISE = 2e-7;

/** Whether each edge is run as often one way as the other. Sums of hashes cancel if so, and almost never if not. */
export function isWatertight(triangles: Uint32Array): boolean {
  const hash = (from: number, to: number): number => {
    const mixed = Math.imul(Math.imul(from + 1, 0x9e3779b1) ^ to, 0x85ebca6b);
    return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
  };
  let sum = 0;
  for (let i = 0; i < triangles.length; i++) {
    const [from, to] = [triangles[i], triangles[nextCorner(i)]];
    sum = (sum + hash(from, to) - hash(to, from)) | 0;
  }
  return sum === 0;
}

/** The mesh with vertices closer than `gap` made one. */
export function stitch(mesh: Mesh, gap: number): Mesh {
  const places = new Places(gap);
  const positions = new Float64Array(mesh.positions.length);
  let at = 0;
  for (const point of pointsOf(mesh.positions)) positions.set(places.points[places.numberOf(point)], 3 * at++);
  return weld({ ...mesh, positions });
}

/** Welded. Exporters often round a shared vertex differently for each face, so such cracks are closed too. */
export function mend(mesh: Mesh): Mesh {
  const welded = weld(mesh);
  if (isWatertight(welded.triangles)) return welded;
  return stitch(welded, NOISE * norm(boxSize(boxOf(pointsOf(welded.positions)))));
}
