import { HostError } from "#protocol/errors";
import { keepsAngles, type Matrix } from "#protocol/matrix";
import { decodeMesh, encodeMesh, type Mesh, mapMesh } from "#protocol/mesh";
import type { Shape } from "#protocol/shapes";
import { distorted } from "./kernel/affine.ts";
import { facetedShape } from "./kernel/faceted.ts";
import { type Mass, type Measures, massOf, measureSolid } from "./kernel/measure.ts";
import { keep, type OcShape, oc } from "./kernel/runtime.ts";
import { tessellate } from "./kernel/tessellate.ts";
import { moved } from "./kernel/topology.ts";
import { massOfMesh, measureMesh } from "./mesh-measure.ts";

/** Geometry in hand: an exact shape, valid until the request ends, or triangles. */
export type Body = { exact: OcShape } | { mesh: Mesh };

/** Text that is read and written again can differ in a last digit, so a shape keeps the first that it had. */
const texts = new WeakMap<OcShape, string>();

export function parsed(text: string): OcShape {
  const exact = keep(oc.BRepToolsWrapper.Read(text));
  if (exact.IsNull()) throw new HostError("INVALID", "The geometry is not readable BRep text.");
  texts.set(exact, text);
  return exact;
}

export function textOf(exact: OcShape): string {
  const text = texts.get(exact) ?? oc.BRepToolsWrapper.Write(exact);
  texts.set(exact, text);
  return text;
}

export function readBody(shape: Shape): Body {
  if (shape.format === "mesh") return { mesh: decodeMesh(shape) };
  const exact = parsed(shape.format === "brep" ? shape.data : "");
  return shape.format === "brep" && shape.matrix ? mapBody({ exact }, shape.matrix) : { exact };
}

export const writeBody = (body: Body): Shape =>
  "mesh" in body ? encodeMesh(body.mesh) : { format: "brep", data: textOf(body.exact) };

export const measureBody = (body: Body): Measures =>
  "mesh" in body ? measureMesh(body.mesh) : measureSolid(body.exact);

export const massOfBody = (body: Body): Mass => ("mesh" in body ? massOfMesh(body.mesh) : massOf(body.exact));

export const meshOf = (body: Body, tolerance: number): Mesh =>
  "mesh" in body ? body.mesh : tessellate(body.exact, tolerance);

export function exactOf(body: Body): OcShape {
  return "exact" in body ? body.exact : facetedShape(body.mesh, measureMesh(body.mesh).volume !== undefined);
}

export function mapBody(body: Body, matrix: Matrix): Body {
  if ("mesh" in body) return { mesh: mapMesh(body.mesh, matrix) };
  return { exact: (keepsAngles(matrix) ? moved : distorted)(body.exact, matrix) };
}
