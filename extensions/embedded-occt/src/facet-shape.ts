import { polyline } from "#protocol/curves";
import type { Entity } from "#protocol/entities";
import { type Mesh, pointsOf } from "#protocol/mesh";
import type { FacetsShape } from "#protocol/shapes";
import { boxSize, distance, dot, norm, radians, type Vec3 } from "#protocol/vector";
import { type Facet, facetsOf } from "./kernel/facets.ts";
import { type OcShape, scoped } from "./kernel/runtime.ts";
import { surfaceOf } from "./kernel/surfaces.ts";
import { MIN_SEGMENTS, tessellate } from "./kernel/tessellate.ts";
import { oneOf, partsOf } from "./kernel/topology.ts";
import { wireOf } from "./kernel/wires.ts";

/** Facets of different faces that meet at less than this are one smooth surface, as SketchUp has it by default. */
const SMOOTH_COSINE = Math.cos(radians(20));
const FLAT_MM = 1e-6;

const MAX_USUAL_SEGMENTS = 96;

/**
 * Facets as a SketchUp user would draw them: every circle of a solid has the same number of sides, and a corner at each
 * quarter, so that its size measures true.
 */
export function facetMesh(shape: OcShape, entity: Entity, tolerance: number, asked: number | undefined): Mesh {
  const surfaces = scoped(() => partsOf(shape, "Face").map(surfaceOf));
  const span = norm(boxSize(entity));
  const radii = surfaces.map((surface) =>
    surface.type === "plane" ? 0 : "radius" in surface ? surface.radius : span / 2,
  );
  const radius = surfaces.length ? radii.reduce((a, b) => Math.max(a, b)) : span / 2;
  const needed = Math.PI / Math.acos(Math.max(0, 1 - tolerance / radius));
  // Inside a doubly curved face only the tolerance counts, and the solid's thinness tells how tightly that may curve.
  const freeForm = surfaces.some(({ type }) => ["sphere", "torus", "other"].includes(type));
  const thinness = entity.volume && entity.area ? (2 * entity.volume) / entity.area : span / 10;
  const usual = Math.min(MAX_USUAL_SEGMENTS, Math.max(MIN_SEGMENTS, 12 * Math.ceil(needed / 12)));
  const segments = asked ?? (freeForm ? MIN_SEGMENTS : usual);
  const sag = (of: number): number => of * (1 - Math.cos(Math.PI / segments));
  const within = freeForm ? Math.max(span / 5000, 2 * sag(thinness)) : Math.max(0.001, 2.1 * sag(radius));
  return tessellate(shape, within, { segments, precise: true });
}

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
