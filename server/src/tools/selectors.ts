import * as z from "zod";
import type { EdgeFilter } from "#protocol/geometry";
import { Z } from "#protocol/vector";
import { invalid } from "../relay/failure.ts";
import { box, direction, id, ids, list, point } from "./arguments.ts";

const NAMED_EDGES = {
  all: {},
  corners: { parallel: Z, convex: true },
  top: { farthest: Z, outer: true },
  bottom: { farthest: [0, 0, -1], outer: true },
  selected: { selected: true },
} satisfies Record<string, EdgeFilter>;

const edgeFilter = z.strictObject({
  inside: box.optional(),
  parallel: direction.optional(),
  farthest: direction.optional(),
  nearest: z
    .union([point.transform((one) => [one]), list(point)])
    .meta({ type: "array", items: { type: "array", items: { type: "number" } } })
    .optional(),
  kind: z.enum(["line", "circle", "other"]).optional(),
  convex: z.boolean().optional(),
  outer: z.boolean().optional(),
});

export const edges = z
  .union([z.enum(Object.keys(NAMED_EDGES) as (keyof typeof NAMED_EDGES)[]), edgeFilter])
  .transform((choice): EdgeFilter => (typeof choice === "string" ? NAMED_EDGES[choice] : choice));

/** For a tool that acts on one entity or on several. */
export const oneOrMany = { id: id.optional(), ids: ids.optional() };

/** What `id` and `ids` name. */
export function targetsOf(args: { id?: string; ids?: string[] }): string[] {
  const given = [...(args.id === undefined ? [] : [args.id]), ...(args.ids ?? [])];
  if (!given.length) throw invalid("Give id or ids.");
  return given;
}
