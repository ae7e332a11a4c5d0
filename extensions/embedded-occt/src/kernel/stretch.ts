import type { Geom_Surface, TopoDS_Edge, TopoDS_Face } from "replicad-opencascadejs";
import { HostError } from "#protocol/errors";
import { cornersOf, type Mesh, pointsOf } from "#protocol/mesh";
import { rounded } from "#protocol/units";
import { add, areaVector, type Box, boxHolds, dot, norm, ORIGIN, subtract, unit, type Vec3 } from "#protocol/vector";
import { placeOf, pointsAlong } from "./outlines.ts";
import { isStraight, rebuild, spanOf } from "./rebuild.ts";
import { type OcShape, oc } from "./runtime.ts";
import { liesOn, middleOf, planeSurface, surfaceOf, surfaceUnder } from "./surfaces.ts";
import { edgesOf, usesOf } from "./topology.ts";

export interface Stretch {
  box: Box;
  vector: Vec3;
  tilt?: boolean;
}

const SLACK_MM = 1e-4;

export const near = (at: Vec3): string => `near [${at.map((value) => rounded(value, 2))}] mm`;
const refusal = (what: string): HostError => new HostError("FAILED", what);

export function refuseFlip(before: Vec3[], after: Vec3[]): void {
  const [was, is] = [before, after].map((points) => subtract(points[points.length - 1], points[0]));
  if (dot(unit(was), is) > 1e-6) return;
  throw refusal(
    `the edge ${near(before[0])} is ${rounded(norm(was))} mm long, and would vanish or turn round. Move less far.`,
  );
}

const TILTS = "would change its slope. Enlarge the box to take in the whole face, or say tilt: true.";

/** The points that decide where an edge lies. A straight edge goes by its ends alone. */
const marksOf = (edge: TopoDS_Edge): Vec3[] => pointsAlong(edge, isStraight(edge) ? 1 : 32);

/** How much of a shape lies in the box. */
export function shareIn(box: Box, body: OcShape | Mesh): "none" | "some" | "all" {
  const domes = (shape: OcShape): TopoDS_Face[] =>
    usesOf(shape, "Face").filter((face) => surfaceOf(face).type === "sphere" && edgesOf(face).length === 1);
  const marks =
    "positions" in body
      ? [...pointsOf(body.positions)]
      : [...edgesOf(body).flatMap(marksOf), ...domes(body).map((face) => middleOf(face).at)];
  const inside = marks.filter((at) => boxHolds(box, at, SLACK_MM)).length;
  return inside === marks.length ? "all" : inside ? "some" : "none";
}

/** The mesh with its corners in the box moved, or nothing if that would fold one of its triangles over. */
export function stretchedMesh(mesh: Mesh, { box, vector, tilt }: Stretch): Mesh | undefined {
  const positions = mesh.positions.slice();
  let vertex = 0;
  for (const at of pointsOf(mesh.positions)) {
    if (boxHolds(box, at, SLACK_MM)) positions.set(add(at, vector), 3 * vertex);
    vertex++;
  }
  const made = { positions, triangles: mesh.triangles };
  let folds = false;
  for (let triangle = 0; triangle < mesh.triangles.length / 3; triangle++) {
    const corners = cornersOf(mesh, triangle);
    const inside = corners.filter((at) => boxHolds(box, at, SLACK_MM)).length;
    const was = areaVector(corners);
    if (inside % 3 === 0 || norm(was) < 1e-9) continue;
    if (!tilt && Math.abs(dot(unit(was), unit(vector))) > 1e-3) throw refusal(`the face ${near(corners[0])} ${TILTS}`);
    folds ||= dot(unit(was), areaVector(cornersOf(made, triangle))) <= 1e-9;
  }
  return folds ? undefined : made;
}

/** Straight edges that leave the box change their length. Whatever else straddles it must keep its surface. */
export function stretched(shape: OcShape, { box, vector, tilt }: Stretch): OcShape {
  const holds = (at: Vec3): boolean => boxHolds(box, at, SLACK_MM);
  const shifted = (at: Vec3): Vec3 => (holds(at) ? add(at, vector) : at);
  const tolerance = Math.max(1e-6, 2 * oc.BRep_Tool.MaxTolerance(shape, "TopAbs_VERTEX"));

  const surfaceFor = (face: TopoDS_Face): Geom_Surface => {
    const share = shareIn(box, face);
    const surface = surfaceUnder(face, share === "all" ? vector : ORIGIN);
    if (share !== "some") return surface;
    const runs = usesOf(face, "Edge")
      .filter((edge) => !oc.BRep_Tool.Degenerated(edge))
      .map(marksOf);
    const moving = runs.flat().filter(holds);
    const own = surfaceOf(face);
    if (own.type !== "plane") {
      const few = moving.filter((_, i) => i % 4 === 0);
      if (few.length && few.every((at) => liesOn(surface, add(at, vector), tolerance))) return surface;
      throw refusal(`the curved face ${near(runs[0][0])} would be distorted. Put it wholly inside or outside the box.`);
    }
    if (Math.abs(dot(own.normal, vector)) <= tolerance) return surface;
    const after = runs.map((run) => run.map(shifted));
    const normal = unit(areaVector(after.flatMap((run) => [after[0][0], ...run])));
    if (!after.flat().every((at) => Math.abs(dot(subtract(at, after[0][0]), normal)) <= tolerance)) {
      throw refusal(`the flat face ${near(moving[0])} would bend. Enlarge the box to take in the whole face.`);
    }
    if (!tilt) throw refusal(`the face ${near(moving[0])} ${TILTS}`);
    return planeSurface(after[0][0], normal);
  };

  return rebuild(shape, {
    vertex: (vertex) => shifted(placeOf(vertex)),
    edge(edge, from, to) {
      const marks = marksOf(edge);
      if (isStraight(edge)) return void refuseFlip(marks, [from, to]);
      const inside = marks.filter(holds);
      if (inside.length % marks.length === 0) return spanOf(edge, inside.length ? vector : ORIGIN);
      throw refusal(
        `the box cuts through the curved edge ${near(inside[0])}. Put it wholly inside or outside the box.`,
      );
    },
    face: surfaceFor,
  });
}
