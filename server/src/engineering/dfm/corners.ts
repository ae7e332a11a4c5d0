import { nextCorner } from "#protocol/mesh";
import { add, along, dot, scale, subtract, unit, type Vec3 } from "#protocol/vector";
import { type Facets, SHARP, triangleOf } from "./facets.ts";
import { OPPOSED } from "./leeway.ts";
import type { Patch, Solid } from "./solid.ts";
import { isKnown, isRound, normalNear, pointNear } from "./surfaces.ts";

export interface Corner {
  /** Between the two faces, in radians. */
  angle: number;
  at: Vec3;
}

export interface Rounding {
  radius: number;
  concave: boolean;
  at: Vec3;
}

const middleOf = (facets: Facets, edge: number): Vec3 => scale(add(...facets.ends(edge)), 0.5);

/** The sharpest place where two patches meet, if the material there closes to less than `under`. */
export function knifeEdge({ facets }: Solid, a: Patch, b: Patch, under = OPPOSED + 0.15): Corner | undefined {
  let found: Corner | undefined;
  for (const edge of a.borders.get(b) ?? []) {
    const angle = Math.PI - facets.bends[edge];
    const solid = facets.areas[triangleOf(edge)] > 0 && facets.areas[facets.beside(edge)] > 0;
    if (solid && angle < (found?.angle ?? under)) found = { angle, at: middleOf(facets, edge) };
  }
  return found;
}

const neighbours = (patches: Patch[]): [Patch, Patch][] =>
  patches.flatMap((a) => [...a.borders.keys()].filter((b) => a.id < b.id).map((b): [Patch, Patch] => [a, b]));

export const knifeEdges = (solid: Solid, under: number): Corner[] =>
  neighbours(solid.patches).flatMap(([a, b]) => knifeEdge(solid, a, b, under) ?? []);

/** Sharp inside corners that no end mill leaves: those where neither face can be the floor under the cutter. */
export function sharpInsideCorners(solid: Solid, drilled: Set<Patch>): Corner[] {
  const { facets } = solid;
  return neighbours(solid.patches).flatMap(([a, b]) => {
    if (drilled.has(a) && drilled.has(b)) return [];
    const sharp = (a.borders.get(b) ?? []).filter((edge) => facets.bends[edge] < -SHARP);
    if (!sharp.length) return [];
    const edge = sharp.reduce((one, other) => (facets.length(other) > facets.length(one) ? other : one));
    const normals = [facets.normal(triangleOf(edge)), facets.normal(facets.beside(edge))];
    const at = middleOf(facets, edge);
    const start = along(at, unit(add(normals[0], normals[1])), 0.02 + 2 * (a.sag + b.sag));
    const hidden = normals.every((normal) => solid.firstHit(start, normal, Infinity));
    return hidden ? [{ angle: Math.PI + facets.bends[edge], at }] : [];
  });
}

/**
 * A blend is swept by a ball that touches the faces beside it. From a vertex on such a face, the vertices across the
 * blend lie on that ball; two of them that agree give its radius.
 */
function ballAt(solid: Solid, blend: Patch, corner: number, normal: Vec3): Rounding | undefined {
  const { facets } = solid;
  const start = facets.point(corner);
  const curvatureTo = (other: number): number => {
    const chord = subtract(facets.point(other), start);
    return (2 * dot(chord, normal)) / dot(chord, chord);
  };
  const stepFrom = (from: number): number | undefined => {
    const height = (each: number): number => Math.abs(dot(subtract(facets.point(each), start), normal));
    const onward = [...facets.around(from)]
      .filter((each) => solid.patchOf(triangleOf(each)) === blend)
      .flatMap((each) => [nextCorner(each), nextCorner(nextCorner(each))])
      .filter((each) => height(each) > 1.5 * height(from) + 5 * facets.noise);
    return onward.sort((a, b) => Math.abs(curvatureTo(b)) - Math.abs(curvatureTo(a)))[0];
  };
  const first = stepFrom(corner);
  const second = first === undefined ? undefined : stepFrom(first);
  if (first === undefined || second === undefined) return undefined;
  const curvature = curvatureTo(second);
  if (Math.abs(curvatureTo(first) / curvature - 1) > 0.02) return undefined;
  return { radius: 1 / Math.abs(curvature), concave: curvature > 0, at: facets.point(second) };
}

function blendOf(solid: Solid, blend: Patch): Rounding | undefined {
  const { facets } = solid;
  const balls = [...blend.borders].flatMap(([{ surface }, edges]) => {
    if (!isKnown(surface)) return [];
    const smooth = edges.filter((edge) => Math.abs(facets.bends[edge]) < SHARP);
    return smooth.flatMap((edge) => ballAt(solid, blend, edge, normalNear(surface, facets.point(edge))) ?? []);
  });
  return balls.sort((a, b) => a.radius - b.radius)[0];
}

function roundingOf(solid: Solid, patch: Patch): Rounding | undefined {
  const { surface, triangles } = patch;
  if (surface.type === "plane" || surface.type === "cone") return undefined;
  if (!isRound(surface)) return blendOf(solid, patch);
  const at = pointNear(surface, solid.facets.centroid(triangles[triangles.length >> 1]));
  return { radius: surface.radius, concave: surface.concave, at };
}

/** The radius of each fillet and round. One that was fitted to facets in several pieces counts once. */
export function roundings(solid: Solid, whole: Set<Patch>): Rounding[] {
  const { faceIds, surfaces } = solid.facets.mesh;
  const fitted = ({ triangles }: Patch): boolean => !faceIds || surfaces?.[faceIds[triangles[0]]].type === "plane";
  const left = new Map<Patch, Rounding>();
  for (const patch of solid.patches) {
    const found = whole.has(patch) ? undefined : roundingOf(solid, patch);
    if (found) left.set(patch, found);
  }
  const all: Rounding[] = [];
  for (const [first, rounding] of left) {
    const pieces: [Patch, Rounding][] = [[first, rounding]];
    left.delete(first);
    for (const [patch] of pieces) {
      for (const other of fitted(patch) ? patch.borders.keys() : []) {
        const next = left.get(other);
        if (next?.concave !== rounding.concave || Math.abs(next.radius / rounding.radius - 1) > 0.08) continue;
        pieces.push([other, next]);
        left.delete(other);
      }
    }
    all.push(pieces.reduce((a, b) => (b[0].area > a[0].area ? b : a))[1]);
  }
  return all;
}
