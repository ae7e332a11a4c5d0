import { polyline } from "#protocol/curves";
import { type Mesh, pointsOf } from "#protocol/mesh";
import type { FacetsShape } from "#protocol/shapes";
import { distance, dot, radians, type Vec3 } from "#protocol/vector";
import { type Facet, facetsOf } from "./kernel/facets.ts";
import type { OcShape } from "./kernel/runtime.ts";
import { oneOf } from "./kernel/topology.ts";
import { wireOf } from "./kernel/wires.ts";

/** Facets of different faces that meet at less than this are one smooth surface, as SketchUp has it by default. */
const SMOOTH_COSINE = Math.cos(radians(20));
const FLAT_MM = 1e-6;

function softEdges(mesh: Mesh, facets: Facet[]): number[][] {
  const faceOf = (facet: Facet): number | undefined => mesh.faceIds?.[facet.triangles[0]];
  const flat = (facet: Facet): boolean => mesh.surfaces?.[faceOf(facet) ?? -1]?.type === "plane";
  const owners = new Map<string, Facet>();
  const soft: number[][] = [];
  for (const facet of facets) {
    for (const loop of facet.loops) {
      loop.forEach((from, index) => {
        const to = loop[(index + 1) % loop.length];
        const other = owners.get(`${to} ${from}`);
        owners.set(`${from} ${to}`, facet);
        if (!other) return;
        const gentle = dot(facet.normal, other.normal) > SMOOTH_COSINE && !(flat(facet) && flat(other));
        if (gentle || (mesh.faceIds && faceOf(facet) === faceOf(other))) soft.push([from, to]);
      });
    }
  }
  return soft;
}

/** A mesh as whole flat faces, for a host that has no curved ones. */
export function facetShape(mesh: Mesh, brep: string | undefined): FacetsShape {
  const facets = facetsOf(mesh, FLAT_MM).flat();
  const points: number[] = [];
  const numbers = new Map<string, number>();
  const numberOf = (at: Vec3): number => {
    const key = at.map((value) => Math.round(value * 1e4)).join();
    if (!numbers.has(key)) numbers.set(key, points.push(...at) / 3 - 1);
    return numbers.get(key) as number;
  };
  const corners = [...pointsOf(mesh.positions)];
  const renumber = (vertices: number[]): number[] => vertices.map((vertex) => numberOf(corners[vertex]));
  const faces = facets.map(({ loops }) => loops.map(renumber));
  const lines = (mesh.lines ?? []).map((line) => [...pointsOf(line)].map(numberOf));
  return { format: "facets", points, faces, soft: softEdges(mesh, facets).map(renumber), lines, brep };
}

/** A host's polylines as a curve that the kernel can use. Pieces that follow on from each other are joined. */
export function curveOfLines(lines: Float64Array[]): OcShape {
  const runs: Vec3[][] = [];
  for (const line of lines) {
    const [points, last] = [[...pointsOf(line)], runs.at(-1)];
    if (last && distance(last[last.length - 1], points[0]) < 1e-7) last.push(...points.slice(1));
    else runs.push(points);
  }
  return oneOf(runs.map((run) => wireOf(polyline(run))));
}
