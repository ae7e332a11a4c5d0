import type { BRepOffsetAPI_MakePipeShell, BRepOffsetAPI_ThruSections, TopoDS_Wire } from "replicad-opencascadejs";
import { arcThrough } from "#protocol/curves";
import { distance, dot, norm, reject, subtract, unit, type Vec3 } from "#protocol/vector";
import { volumeOf } from "./measure.ts";
import { endsOf, inOrder, pointsAlong } from "./outlines.ts";
import { sewn } from "./rebuild.ts";
import { keep, type OcShape, oc } from "./runtime.ts";
import { edgesOf, oneOf, reversedIf, solidFrom, usesOf, vertexAt } from "./topology.ts";
import { faceOf, turningAxis } from "./wires.ts";

/** The surface that one loop of a profile traces. */
export type Tube = BRepOffsetAPI_MakePipeShell | BRepOffsetAPI_ThruSections;

export function sweptTube(loop: TopoDS_Wire, path: TopoDS_Wire, helical: boolean): Tube {
  const maker = keep(new oc.BRepOffsetAPI_MakePipeShell(path));
  // On a helix the Frenet frame is a pure screw motion, which keeps a profile upright.
  maker.SetMode(helical);
  maker.SetTolerance(1e-5, 1e-5, 1e-2);
  if (helical) maker.Add(loop, endsOf(inOrder(path)[0])[0], false, false);
  else {
    maker.SetTransitionMode("BRepBuilderAPI_RightCorner");
    maker.Add(loop, false, false);
  }
  maker.Build(keep(new oc.Message_ProgressRange()));
  return maker;
}

export function loftedTube(loops: TopoDS_Wire[], ruled: boolean, apex?: Vec3): Tube {
  const maker = keep(new oc.BRepOffsetAPI_ThruSections(false, ruled, 1e-6));
  maker.SetMutableInput(false);
  for (const loop of loops) maker.AddWire(loop);
  if (apex) maker.AddVertex(vertexAt(apex));
  maker.Build(keep(new oc.Message_ProgressRange()));
  return maker;
}

/** The solid that these faces enclose. The largest shell is its outside, and any others are hollows. */
export function enclosedBy(faces: OcShape[]): OcShape {
  const shells = sewn(faces, 1e-4)
    .map((shell) => ({ shell, volume: volumeOf(shell) }))
    .sort((a, b) => Math.abs(b.volume) - Math.abs(a.volume));
  return solidFrom(shells.map(({ shell, volume }, i) => reversedIf(volume < 0 === (i === 0), shell)));
}

export const sheetOf = (tubes: Tube[]): OcShape => oneOf(tubes.map((tube) => keep(tube.Shape())));

/** The solid inside the first tube and outside the others, with a flat face at each end named. */
export function capped(tubes: Tube[], ends: ("FirstShape" | "LastShape")[]): OcShape {
  const caps = ends.map((end) => {
    const [outer, ...holes] = tubes.map((tube) => {
      // A loft that has no lids knows its end wires only as the ones it made compatible.
      if (!("Wires" in tube)) return usesOf(keep(tube[end]()), "Wire")[0];
      const wires = keep(tube.Wires());
      return usesOf(keep(end === "FirstShape" ? wires.First() : wires.Last()), "Wire")[0];
    });
    return faceOf(outer, holes);
  });
  return enclosedBy([...usesOf(sheetOf(tubes), "Face"), ...caps]);
}

const pointsOn = (wire: TopoDS_Wire, perEdge: number): Vec3[][] =>
  edgesOf(wire).map((edge) => pointsAlong(edge, perEdge));

/** The radius of a bend that is too tight for the loop to pass without folding over, if the path has one. */
export function foldingBend(loop: TopoDS_Wire, path: TopoDS_Wire): number | undefined {
  const runs = inOrder(path).map((edge) => pointsAlong(edge, 32));
  const outline = pointsOn(loop, 32).flat();
  const across = unit(turningAxis(loop));
  if (Number.isNaN(across[0])) return undefined;
  const score = (at: Vec3): number => Math.abs(dot(subtract(at, outline[0]), across)) + 1e-3 * distance(at, outline[0]);
  const anchor = runs.flat().reduce((best, at) => (score(at) < score(best) ? at : best));
  // However the loop is turned at a bend, it reaches at least this far towards the bend's centre.
  const spokes = outline.map((at) => reject(subtract(at, anchor), across)).filter((spoke) => norm(spoke) > 0);
  const ways = spokes
    .filter((_, i) => i % Math.ceil(spokes.length / 64) === 0)
    .flatMap((spoke) => [unit(spoke), unit(subtract([0, 0, 0], spoke))]);
  const reach = Math.min(
    ...ways.map((way) => spokes.reduce((most, spoke) => Math.max(most, dot(spoke, way)), -Infinity)),
  );
  const radii = runs.flatMap((run) => run.slice(2).map((to, i) => arcThrough(run[i], run[i + 1], to).radius));
  return radii.find((radius) => radius < reach * (1 - 1e-6));
}
