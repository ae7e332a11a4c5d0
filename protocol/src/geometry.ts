import * as z from "zod";
import type { Vec3 } from "./vector.ts";

export const vec3 = z.array(z.number()).length(3) as unknown as z.ZodType<Vec3, Vec3>;
export const direction = vec3.refine((v) => Math.hypot(...v) > 1e-12, "a direction cannot be [0, 0, 0]");
export const box = z.object({ min: vec3, max: vec3 });
export const axis = z.object({ origin: vec3, direction });
export const plane = z.object({ origin: vec3, normal: direction });
export const matrix = z.array(z.number()).length(12).describe("Three rows of four; the last of each row translates.");

export const ref = z
  .union([z.string().min(1), z.object({ result: z.string(), index: z.int().min(0).optional() })])
  .describe("An id, a unique name, or what earlier operations of this transaction made under that label.");
export type Ref = z.infer<typeof ref>;

export const segment = z.discriminatedUnion("type", [
  z.object({ type: z.literal("line"), to: vec3 }),
  z.object({ type: z.literal("arc"), via: vec3, to: vec3 }),
  z.object({ type: z.literal("bezier"), controls: z.array(vec3).min(1).max(2), to: vec3 }),
]);
export type Segment = z.infer<typeof segment>;

export const curve = z.discriminatedUnion("type", [
  z
    .object({ type: z.literal("path"), start: vec3, segments: z.array(segment).min(1) })
    .describe("Closed when its last segment ends at its start."),
  z.object({ type: z.literal("circle"), centre: vec3, normal: direction, radius: z.number().positive() }),
  z
    .object({ type: z.literal("helix"), axis, start: vec3, pitch: z.number().positive(), turns: z.number() })
    .describe("Rises along the axis from `start`. Right-handed, or left-handed when `turns` is negative."),
  z.object({ type: z.literal("entity"), target: ref }).describe("A curve in the document."),
]);
export type Curve = z.infer<typeof curve>;

export const profile = z
  .object({ outer: curve, holes: z.array(curve).optional() })
  .describe("A flat region. Loops may run either way round; holes lie inside the outline and apart from each other.");
export type Profile = z.infer<typeof profile>;

const placeFilter = {
  inside: box.optional().describe("Lies wholly in this box."),
  farthest: direction.optional().describe("Lies wholly at the solid's extreme in this direction."),
  nearest: z.array(vec3).optional().describe("Of those that pass the other tests, the nearest to each point."),
  selected: z.boolean().optional().describe("Is in the user's selection."),
};

export const edgeFilter = z
  .object({
    ...placeFilter,
    kind: z.enum(["line", "circle", "other"]).optional(),
    parallel: direction.optional().describe("Is straight and lies along this direction."),
    convex: z.boolean().optional().describe("Is an outside corner (true) or an inside corner (false)."),
    outer: z.boolean().optional().describe("Is not (true) or is (false) on a hole in one of its faces."),
  })
  .describe("The sharp edges that pass every test given. Seams and smooth joins never match.");
export type EdgeFilter = z.infer<typeof edgeFilter>;

export const faceFilter = z
  .object({
    ...placeFilter,
    kind: z.enum(["plane", "cylinder", "cone", "sphere", "torus", "other"]).optional(),
    normal: direction.optional().describe("Is flat and faces this way."),
    parallel: direction.optional().describe("Is a plane or cylinder that runs along this direction."),
  })
  .describe("The faces that pass every test given.");
export type FaceFilter = z.infer<typeof faceFilter>;
