import * as z from "zod";
import type { FaceFilter } from "#protocol/geometry";
import { scale, type Vec3, X, Y, Z } from "#protocol/vector";
import { ShapeError } from "../../engineering/shapes/frame.ts";
import { invalid } from "../../relay/failure.ts";
import { box, direction, gap, ids, length, list, point, size } from "../arguments.ts";

const MAX_TEXT = 500;

/** A length that may be negative, and a move. Neither may be nothing. */
export const signed = length.refine((mm) => Math.abs(mm) >= 0.001, "must be at least 0.001 mm either way");
export const move = point.refine((by) => Math.hypot(...by) >= 0.001, "must be at least 0.001 mm long");

/** Two numbers on the plane, or three in the world. */
const place = z.array(length).min(2).max(3);

export const outline = z.strictObject({
  type: z.enum(["rectangle", "circle", "polygon", "slot", "path", "spline", "text", "curves"]),
  center: place.optional(),
  width: size.optional(),
  height: size.optional(),
  diameter: size.optional(),
  sides: z.int().min(3).max(1000).optional(),
  radius: gap.optional(),
  points: list(place).optional(),
  segments: list(z.strictObject({ to: place, via: place.optional(), through: list(place).optional() })).optional(),
  closed: z.boolean().optional(),
  text: z.string().min(1).max(MAX_TEXT).optional(),
  ids: ids.optional(),
  angle: z.number().optional(),
  offset: length.optional(),
});
export type Figure = z.output<typeof outline>;

const asList = (value: unknown): unknown => (typeof value === "object" && !Array.isArray(value) ? [value] : value);

/** Listed as an array. A single item serves too. */
export const outlines = z.preprocess(asList, list(outline));

export const PLANES = { XY: Z, XZ: [0, -1, 0] as Vec3, YZ: X };

export const onPlane = {
  plane: z.enum(["XY", "XZ", "YZ"]).optional(),
  origin: point.optional(),
  normal: direction.optional(),
  x_axis: direction.optional(),
};

const outermost = (normal: Vec3): FaceFilter => ({ normal, farthest: normal });

const NAMED_FACES = {
  top: outermost(Z),
  bottom: outermost(scale(Z, -1)),
  front: outermost(scale(Y, -1)),
  back: outermost(Y),
  left: outermost(scale(X, -1)),
  right: outermost(X),
  selected: { selected: true },
} satisfies Record<string, FaceFilter>;

const faceName = z.enum(Object.keys(NAMED_FACES) as (keyof typeof NAMED_FACES)[]);

const faceFilter = z.strictObject({
  nearest: z
    .union([point.transform((one) => [one]), list(point)])
    .meta({ type: "array", items: { type: "array", items: { type: "number" } } })
    .optional(),
  normal: direction.optional(),
  parallel: direction.optional(),
  inside: box.optional(),
  kind: z.enum(["plane", "cylinder", "cone", "sphere", "torus"]).optional(),
});

export const faces = z
  .union([faceName, faceFilter])
  .transform((choice): FaceFilter => (typeof choice === "string" ? NAMED_FACES[choice] : choice));

/** One flat face: by name, or the nearest to a point. */
export const face = z
  .union([faceName, point])
  .transform((choice): FaceFilter => (typeof choice === "string" ? NAMED_FACES[choice] : { nearest: [choice] }));

/** Reports geometry that cannot be drawn as a fault of the arguments. */
export const drawing = <T>(work: Promise<T>): Promise<T> =>
  work.catch((error) => Promise.reject(error instanceof ShapeError ? invalid(error.message) : error));
