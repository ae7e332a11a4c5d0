import * as z from "zod";
import { direction, vec3 } from "./geometry.ts";

export const surface = z
  .discriminatedUnion("type", [
    z.object({ type: z.literal("plane"), origin: vec3, normal: direction }),
    z.object({ type: z.literal("cylinder"), origin: vec3, axis: direction, radius: z.number(), concave: z.boolean() }),
    z.object({ type: z.literal("sphere"), origin: vec3, radius: z.number(), concave: z.boolean() }),
    z.object({ type: z.enum(["cone", "torus", "other"]) }),
  ])
  .describe("The true surface of a face. A normal points out of the solid; a concave face is one like a hole's.");
export type Surface = z.infer<typeof surface>;

export const meshShape = z.object({
  format: z.literal("mesh"),
  positions: z.string().describe("Base64 of little-endian float64 x, y, z."),
  triangles: z.string().describe("Base64 of little-endian uint32 corners, anticlockwise seen from outside."),
  face_ids: z.string().optional().describe("Base64 of one uint32 for each triangle: its place in `surfaces`."),
  surfaces: z.array(surface).optional(),
  lines: z.array(z.string()).optional().describe("A curve entity's polylines, each coded as `positions` is."),
});
export type MeshShape = z.infer<typeof meshShape>;

export const shape = z.discriminatedUnion("format", [
  z.object({ format: z.literal("brep"), data: z.string().describe("OpenCascade's BRep text.") }),
  z.object({ format: z.literal("step"), data: z.string().describe("The text of an ISO 10303-21 file.") }),
  meshShape,
]);
export type Shape = z.infer<typeof shape>;

export const shapeFormat = z.enum(["brep", "step", "mesh"]);
export type ShapeFormat = z.infer<typeof shapeFormat>;
