import type * as Rhino from "rhino3dm";
import { flatten, type Path } from "#protocol/curves";
import { compose, inverse, type Matrix, mapPoint } from "#protocol/matrix";
import type { Mesh } from "#protocol/mesh";
import { areaVector, distance, dot, norm, subtract, type Vec3 } from "#protocol/vector";
import { nurbsPath } from "./nurbs.ts";
import { mend, stitch } from "./seams.ts";
import { triangulate } from "./triangulate.ts";

export type RhinoModule = Awaited<ReturnType<typeof Rhino.default>>;

/** In the file's units. */
export interface Tolerances {
  /** How far apart neighbouring faces may lie. */
  gap: number;
  /** How far a chord may stray from a curved edge. */
  chord: number;
}

interface Patch {
  points: Vec3[];
  corners: number[];
}

export const itemsOf = <Item>(list: { count: number; get(index: number): Item }): Item[] =>
  Array.from({ length: list.count }, (_, index) => list.get(index));

/** Read member by member, because `toFloatArray` rounds to single precision. */
export const matrixOf = (transform: Rhino.Transform): Matrix =>
  ([0, 1, 2] as const).flatMap((row) => ([0, 1, 2, 3] as const).map((column) => transform[`m${row}${column}`]));

export function pathOf(curve: Rhino.Curve): Path | undefined {
  const nurbs = curve.toNurbsCurve();
  if (!nurbs) return undefined;
  // openNURBS leaves out the first and last knots, which have no effect.
  const inner = nurbs.knots().toList();
  const knots = [inner[0], ...inner, inner[inner.length - 1]];
  const path = nurbsPath({ degree: nurbs.degree, poles: itemsOf(nurbs.points()), knots });
  if (path && curve.isClosed) path.segments[path.segments.length - 1].to = path.start;
  return path;
}

function chordsOf(curve: Rhino.Curve, tolerance: number): Vec3[] {
  const path = pathOf(curve);
  return path ? flatten(path, tolerance) : [];
}

function patchOf(mesh: Rhino.Mesh): Patch {
  const points = mesh.vertices().toPoint3dArray() as Vec3[];
  const corners: number[] = [];
  const faces = mesh.faces();
  for (let index = 0, count = faces.count; index < count; index++) {
    const face = faces.get(index);
    const places = face[2] === face[3] ? [0, 1, 2] : triangulate(face.map((vertex) => points[vertex]));
    for (const place of places) corners.push(face[place]);
  }
  return { points, corners };
}

function merged(patches: Patch[]): Mesh {
  const positions: number[] = [];
  const triangles: number[] = [];
  for (const { points, corners } of patches) {
    for (const corner of corners) triangles.push(positions.length / 3 + corner);
    for (const point of points) positions.push(...point);
  }
  return { positions: new Float64Array(positions), triangles: new Uint32Array(triangles) };
}

export const meshOf = (mesh: Rhino.Mesh): Mesh => mend(merged([patchOf(mesh)]));

const flatPatch = ([outline, ...holes]: Vec3[][]): Patch => ({
  points: [outline, ...holes].flat(),
  corners: triangulate(outline, holes),
});

/** Faces share the chords of their edges, so the result has no cracks. */
function flatFaces(brep: Rhino.Brep, faces: Rhino.BrepFace[], chord: number): Patch[] {
  const corners = itemsOf(brep.vertices()).map((vertex) => vertex.location as Vec3);
  const edges = itemsOf(brep.edges()).map((edge) => chordsOf(edge, chord).slice(1, -1));
  const pointsOf = ({ edgeIndex, isReversed, startVertexIndex }: Rhino.BrepTrim): Vec3[] =>
    edgeIndex < 0
      ? []
      : [corners[startVertexIndex], ...(isReversed ? edges[edgeIndex].toReversed() : edges[edgeIndex])];
  return faces.map((face) => {
    const rings = itemsOf(face.loops)
      .map((loop) => itemsOf(loop.trims).flatMap(pointsOf))
      .sort((a, b) => norm(areaVector(b)) - norm(areaVector(a)));
    return flatPatch(face.orientationIsReversed ? rings.map((ring) => ring.reverse()) : rings);
  });
}

/** Undefined if it has a curved face and the file holds no mesh for it. */
export function brepMesh(rhino: RhinoModule, brep: Rhino.Brep, { gap, chord }: Tolerances): Mesh | undefined {
  const faces = itemsOf(brep.faces());
  const stored = faces.map((face) => face.getMesh(rhino.MeshType.Any));
  if (stored.every(Boolean)) return stitch(merged(stored.map(patchOf)), gap);
  // The package's typings leave out this tolerance, which the call needs.
  const isFlat = (face: { isPlanar(tolerance: number): boolean }): boolean => face.isPlanar(chord);
  return faces.every(isFlat) ? stitch(merged(flatFaces(brep, faces, chord)), gap) : undefined;
}

/** Built from its profiles, which is closer to the true shape than a stored render mesh. */
export function extrusionMesh(extrusion: Rhino.Extrusion, { gap, chord }: Tolerances): Mesh {
  const [bottom, top] = [0, 1].map((end) => matrixOf(extrusion.getProfileTransformation(end)));
  const lift = compose(inverse(bottom), top);
  const up = subtract(extrusion.pathEnd as Vec3, extrusion.pathStart as Vec3);
  const lows = Array.from({ length: extrusion.profileCount }, (_, index) => {
    const points = chordsOf(extrusion.profile3d(index, 0), chord);
    const closed = points.length > 0 && distance(points[0], points[points.length - 1]) === 0;
    return closed && dot(areaVector(points), up) > 0 !== (index === 0) ? points.reverse() : points;
  });
  const highs = lows.map((points) => points.map((point) => mapPoint(lift, point)));
  const patches = lows.map((low, index): Patch => {
    const count = low.length;
    const corners = low.slice(1).flatMap((_, i) => [i, i + 1, count + i + 1, i, count + i + 1, count + i]);
    return { points: [...low, ...highs[index]], corners };
  });
  if (extrusion.isCappedAtBottom) patches.push(flatPatch(lows.map((ring) => ring.slice(1).reverse())));
  if (extrusion.isCappedAtTop) patches.push(flatPatch(highs.map((ring) => ring.slice(1))));
  return stitch(merged(patches), gap);
}
