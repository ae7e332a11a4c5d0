import * as z from "zod";
import type { LengthUnit } from "#protocol/entities";
import { MAX_NAME_LENGTH } from "#protocol/limits";
import type { Naming } from "#protocol/operations";
import { MM_PER_UNIT } from "#protocol/units";
import type { Vec2, Vec3 } from "#protocol/vector";

/** A thousand kilometres. */
const MAX_LENGTH_MM = 1e9;
const MIN_SIZE_MM = 0.001;
/** Items in one list argument. */
export const MAX_LIST = 10_000;

/** The units of the arguments being parsed. Parsing is synchronous, so calls cannot mix. */
let reading = { mmPerUnit: 1, sawLength: false };

/** Runs `parse` with lengths read in these units, and tells whether it met any but zero. */
export function readingLengthsIn<T>(units: LengthUnit, parse: () => T): { value: T; sawLength: boolean } {
  reading = { mmPerUnit: MM_PER_UNIT[units], sawLength: false };
  return { value: parse(), sawLength: reading.sawLength };
}

function toMillimetres(value: number, context: z.RefinementCtx): number {
  reading.sawLength ||= value !== 0;
  const mm = value * reading.mmPerUnit;
  if (Math.abs(mm) > MAX_LENGTH_MM) context.addIssue("must be within 1,000 km");
  return mm;
}

/** Any length. It reaches the tool in millimetres; so does a default, which must be given in them. */
export const length = z.number().transform(toMillimetres);
export const size = length.refine((mm) => mm >= MIN_SIZE_MM, `must be at least ${MIN_SIZE_MM} mm`);
export const gap = length.refine((mm) => mm >= 0, "cannot be negative");

const triple = (item: z.ZodType<number, number>) => z.array(item).length(3) as unknown as z.ZodType<Vec3>;

export const point = triple(length);
export const sizes = triple(size);
export const factors = triple(z.number());
export const point2 = z.array(length).length(2) as unknown as z.ZodType<Vec2>;
export const direction = factors.refine((v) => Math.hypot(...v) > 1e-12, "cannot be [0, 0, 0]");
export const box = z
  .strictObject({ min: point, max: point })
  .refine(({ min, max }) => min.every((low, axis) => low <= max[axis]), "min cannot exceed max");

export const list = <T extends z.ZodType>(item: T) => z.array(item).min(1).max(MAX_LIST);

/** An id, or a unique name. */
export const id = z.string().min(1).max(1000);
export const ids = list(id);

export const name = z
  .string()
  .min(1)
  .max(MAX_NAME_LENGTH)
  .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text) && text.trim() !== "", "must be visible text on one line");

/** For a tool that makes something. */
export const named = { name: name.optional(), replace: z.boolean().optional() };

/** A name that is given must be free, unless the call says `replace`. Without one, `stem` is numbered. */
export const namingOf = (args: { name?: string; replace?: boolean }, stem: string): Naming =>
  args.name === undefined
    ? { name: stem.slice(0, MAX_NAME_LENGTH - 20), taken: args.replace ? "replace" : "number" }
    : { name: args.name, taken: args.replace ? "replace" : "refuse" };

/** For a tool that changes geometry. Without it, an instance that is edited becomes unique. */
export const allInstances = { all_instances: z.boolean().optional() };

/** For a tool that writes a file. */
export const outputFile = { path: z.string().min(1).optional(), overwrite: z.boolean().optional() };
