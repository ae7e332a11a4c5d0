import * as z from "zod";
import { material } from "./entities.ts";
import { axis, curve, direction, edgeFilter, matrix, profile, type Ref, ref, vec3 } from "./geometry.ts";
import { MAX_NAME_LENGTH } from "./limits.ts";
import { shape } from "./shapes.ts";

const name = z.string().min(1).max(MAX_NAME_LENGTH);

export const naming = z.object({
  name,
  taken: z.enum(["refuse", "replace", "number"]).describe("What to do if the name is in use; `number` adds _2, _3..."),
});
export type Naming = z.infer<typeof naming>;

const labelled = { as: z.string().optional().describe("A label for the entities that result.") };
/** An operation that makes entities. Without a name they are cutters and the like, for a later operation to use up. */
const making = { ...labelled, naming: naming.optional() };
/** An operation that changes one entity's geometry, and keeps the rest of it. */
const changing = {
  ...labelled,
  target: ref,
  all_instances: z.boolean().optional().describe("Change every instance. Otherwise the target becomes unique."),
};
const targets = z.array(ref).min(1);
const sheet = z.boolean().optional().describe("Make a surface from the outline, which may then be open.");
const size = z.number().positive();

export const operation = z.discriminatedUnion("op", [
  z.object({ op: z.literal("curve"), ...making, curve }),
  z.object({ op: z.literal("face"), ...making, profile }),
  z.object({ op: z.literal("extrude"), ...making, profile, vector: direction, sheet }),
  z.object({ op: z.literal("revolve"), ...making, profile, axis, angle: size.max(360), sheet }),
  z
    .object({ op: z.literal("insert"), ...making, shape })
    .describe("A STEP file gives one entity for each solid; several are named name_1, name_2..."),
  z
    .object({ op: z.literal("copy"), ...making, target: ref, matrix, instance: z.boolean().optional() })
    .describe("Without `naming`, a copy is numbered after its original."),
  z.object({ op: z.literal("group"), ...making, targets }),
  z.object({ op: z.literal("ungroup"), ...labelled, target: ref }),
  z.object({
    op: z.literal("boolean"),
    ...changing,
    operation: z.enum(["union", "difference", "intersection"]),
    tools: targets,
    keep_tools: z.boolean().optional(),
  }),
  z.object({ op: z.literal("fillet"), ...changing, edges: edgeFilter, radius: size }),
  z.object({ op: z.literal("chamfer"), ...changing, edges: edgeFilter, distance: size }),
  z.object({ op: z.literal("reshape"), ...changing, shape }).describe("Takes geometry that the lent kernel made."),
  z.object({ op: z.literal("transform"), ...labelled, targets, matrix }),
  z.object({
    op: z.literal("set"),
    ...labelled,
    targets,
    name: name.optional(),
    tag: name.nullable().optional(),
    material: material.nullable().optional(),
    hidden: z.boolean().optional(),
  }),
  z.object({ op: z.literal("delete"), ...labelled, targets }),
  z
    .object({
      op: z.literal("check"),
      ...labelled,
      target: ref,
      min: vec3,
      max: vec3,
      volume: z.number().optional(),
      slack_mm: z.number(),
      slack_mm3: z.number(),
    })
    .describe("Fails the transaction unless the target measures this, within the slack."),
]);
export type Operation = z.infer<typeof operation>;
export type OperationName = Operation["op"];
export type OperationOf<N extends OperationName> = Extract<Operation, { op: N }>;

export const OPERATION_NAMES: OperationName[] = operation.options.map((option) => option.shape.op.value);

/** A copy of `value` with each reference passed through `change`. They stand under these keys and no others. */
export function mapRefs<T>(value: T, change: (ref: Ref) => Ref[]): T {
  if (Array.isArray(value)) return value.map((item) => mapRefs(item, change)) as T;
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, item]) => {
    if (item === undefined) return [key, item];
    if (key === "target") return [key, change(item)[0]];
    return [key, key === "targets" || key === "tools" ? item.flatMap(change) : mapRefs(item, change)];
  });
  return Object.fromEntries(entries);
}
