import { type Circle, flatten, type Path } from "#protocol/curves";
import type { Curve } from "#protocol/geometry";
import { cornersOf, type Mesh, pointsOf } from "#protocol/mesh";
import { areaVector, boxOf, cross, dot, norm, type Vec3 } from "#protocol/vector";

export const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

const trianglesOf = (mesh: Mesh): Vec3[][] =>
  Array.from({ length: mesh.triangles.length / 3 }, (_, triangle) => cornersOf(mesh, triangle));

export const volumeOf = (mesh: Mesh): number =>
  trianglesOf(mesh).reduce((sum, [a, b, c]) => sum + dot(a, cross(b, c)) / 6, 0);

export const surfaceOf = (mesh: Mesh): number =>
  trianglesOf(mesh).reduce((sum, corners) => sum + norm(areaVector(corners)), 0);

/** How many edges have no partner that runs the other way. */
export function nakedEdges(mesh: Mesh): number {
  const edges = [...pointsOf(mesh.triangles)].flatMap(([a, b, c]) => [
    [a, b],
    [b, c],
    [c, a],
  ]);
  const known = new Set(edges.map(String));
  return edges.filter(([a, b]) => !known.has(`${b},${a}`)).length;
}

export const finePoints = (curve: Curve): Vec3[] => flatten(curve as Path | Circle, 1e-6);

export const areaOf = (curve: Curve): number => norm(areaVector(finePoints(curve)));

/** Least X and Y, then greatest X and Y, to three decimals. */
export function spanOf(curve: Curve): number[] {
  const { min, max } = boxOf(finePoints(curve));
  return [min[0], min[1], max[0], max[1]].map((value) => Number(value.toFixed(3)) + 0);
}

export function boxMesh(x: number, y: number, z: number): Mesh {
  const corners = Array.from({ length: 8 }, (_, i) => [i & 1 ? x : 0, i & 2 ? y : 0, i & 4 ? z : 0]);
  const quads = [
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
  ];
  return {
    positions: new Float64Array(corners.flat()),
    triangles: new Uint32Array(quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d])),
  };
}
