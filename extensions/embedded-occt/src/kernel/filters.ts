import type { TopoDS_Edge, TopoDS_Face } from "replicad-opencascadejs";
import { HostError } from "#protocol/errors";
import type { EdgeFilter, FaceFilter } from "#protocol/geometry";
import { boxHolds, cross, distance, dot, norm, ORIGIN, parallel, scale, unit, type Vec3 } from "#protocol/vector";
import { boundsOf, extentAlong, gapBetween } from "./measure.ts";
import { keep, type OcShape, oc, point, scoped, vector, xyz } from "./runtime.ts";
import { isFlat, pointBesideEdge, surfaceOf } from "./surfaces.ts";
import { isReversed, numbering, partsOf, usesOf, vertexAt } from "./topology.ts";

const SLACK_MM = 1e-4;
/** Faces that meet within half a degree join smoothly. */
const SMOOTH_SINE = 0.009;

interface EdgeUse {
  edge: TopoDS_Edge;
  face: TopoDS_Face;
  onHole: boolean;
}

function nearestTo<T extends OcShape>(at: Vec3, parts: T[], noun: string): T {
  const vertex = vertexAt(at);
  const atLeast = (part: T): number => {
    const { min, max } = boundsOf(part);
    return distance(at, at.map((value, axis) => Math.min(Math.max(value, min[axis]), max[axis])) as Vec3);
  };
  let [best, least, tied] = [parts[0], Infinity, false];
  for (const { part, bound } of parts
    .map((part) => ({ part, bound: atLeast(part) }))
    .sort((a, b) => a.bound - b.bound)) {
    if (bound > least + SLACK_MM) break;
    const gap = gapBetween(vertex, part).distance;
    if (gap < least - SLACK_MM) [best, least, tied] = [part, gap, false];
    else if (gap <= least + SLACK_MM) tied = true;
  }
  if (tied)
    throw new HostError("AMBIGUOUS", `Two ${noun}s are equally near [${at}] mm. Give a point in the middle of one.`);
  return best;
}

/** Applies the tests that edges and faces share. */
function byPlace<T extends OcShape>(shape: OcShape, parts: T[], filter: EdgeFilter | FaceFilter, noun: string): T[] {
  const { inside, farthest, nearest, selected } = filter;
  if (selected) throw new HostError("FAILED", "The embedded workspace has no window, so nothing is selected.");
  let found = parts;
  if (inside) {
    found = found.filter((part) => Object.values(boundsOf(part)).every((corner) => boxHolds(inside, corner, SLACK_MM)));
  }
  if (farthest) {
    const [, extreme] = extentAlong(shape, farthest);
    found = found.filter((part) => extentAlong(part, farthest)[0] >= extreme - SLACK_MM);
  }
  if (!found.length) throw new HostError("FAILED", `No ${noun} matches ${JSON.stringify(filter)}.`);
  return nearest ? [...new Set(nearest.map((at) => nearestTo(at, found, noun)))] : found;
}

function edgeUses(shape: OcShape): EdgeUse[][] {
  const numberOf = numbering();
  const uses: EdgeUse[][] = [];
  for (const face of partsOf(shape, "Face")) {
    const wires = usesOf(face, "Wire");
    const outer = wires.length > 1 ? keep(oc.BRepTools.OuterWire(face)) : wires[0];
    for (const wire of wires) {
      for (const edge of usesOf(wire, "Edge")) {
        uses[numberOf(edge)] ??= [];
        uses[numberOf(edge)].push({ edge, face, onHole: !wire.IsSame(outer) });
      }
    }
  }
  return uses;
}

function edgePasses(uses: EdgeUse[], filter: EdgeFilter): boolean {
  const [{ edge }] = uses;
  if (uses.length !== 2 || oc.BRep_Tool.Degenerated(edge)) return false;
  if (filter.outer !== undefined && filter.outer === uses.some((use) => use.onHole)) return false;
  const curve = keep(new oc.BRepAdaptor_Curve(edge));
  const kind = { GeomAbs_Line: "line", GeomAbs_Circle: "circle" }[curve.GetType() as string] ?? "other";
  if (filter.kind && filter.kind !== kind) return false;
  const tangent = vector(ORIGIN);
  curve.D1((curve.FirstParameter() + curve.LastParameter()) / 2, point(ORIGIN), tangent);
  const forwards = scale(xyz(tangent), isReversed(edge) ? -1 : 1);
  if (filter.parallel && !(kind === "line" && parallel(forwards, filter.parallel))) return false;
  const [left, right] = uses.map((use) => pointBesideEdge(use.face, use.edge, 0.5).normal);
  const turn = cross(left, right);
  if (norm(turn) < SMOOTH_SINE && dot(left, right) > 0) return false;
  return filter.convex === undefined || filter.convex === dot(turn, forwards) > 0;
}

export function findEdges(shape: OcShape, filter: EdgeFilter): TopoDS_Edge[] {
  const sharp = edgeUses(shape).filter((uses) => scoped(() => edgePasses(uses, filter)));
  return byPlace(
    shape,
    sharp.map(([use]) => use.edge),
    filter,
    "sharp edge",
  );
}

function facePasses(face: TopoDS_Face, filter: FaceFilter): boolean {
  if ((filter.kind === "plane" || filter.normal) && !isFlat(face)) return false;
  const surface = surfaceOf(face);
  if (filter.kind && filter.kind !== surface.type) return false;
  if (filter.normal && !(surface.type === "plane" && distance(surface.normal, unit(filter.normal)) < 1e-6))
    return false;
  if (!filter.parallel) return true;
  if (surface.type === "cylinder") return parallel(surface.axis, filter.parallel);
  return surface.type === "plane" && Math.abs(dot(surface.normal, unit(filter.parallel))) < 1e-6;
}

export function findFaces(shape: OcShape, filter: FaceFilter): TopoDS_Face[] {
  const faces = partsOf(shape, "Face").filter((face) => facePasses(face, filter));
  return byPlace(shape, faces, filter, "face");
}
