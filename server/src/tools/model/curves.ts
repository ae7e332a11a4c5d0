import * as z from "zod";
import { isClosed } from "#protocol/curves";
import type { Entity } from "#protocol/entities";
import type { Naming } from "#protocol/operations";
import type { Drawn } from "../../engineering/shapes/paths.ts";
import { split } from "../../engineering/shapes/split.ts";
import { invalid } from "../../relay/failure.ts";
import type { Plan } from "../../relay/plan.ts";
import type { Made, Report } from "../../relay/report.ts";
import { ids, list, named, namingOf, point, size } from "../arguments.ts";
import { oneOrMany, targetsOf } from "../selectors.ts";
import { drawing, onPlane, outlines, PLANES, signed } from "../sketching/schemas.ts";
import { curvesIn, joined, planeOf, sketch } from "../sketching/sketch.ts";
import { requireArguments, type Takes } from "../takes.ts";
import { modellingTool } from "../tool.ts";

const TAKES = {
  create: ["outlines", "name replace plane origin normal x_axis"],
  offset: ["id|ids distance", "name replace plane normal round"],
  join: ["id|ids", "name tolerance"],
  split: ["id|ids at|by", ""],
} satisfies Record<string, Takes>;

const input = {
  action: z.enum(Object.keys(TAKES) as (keyof typeof TAKES)[]),
  ...named,
  // Spelt out once, in create_shape.
  outlines: outlines.optional().meta({ type: "array", items: { type: "object" } }),
  ...onPlane,
  ...oneOrMany,
  distance: signed.optional(),
  round: z.boolean().optional(),
  tolerance: size.optional(),
  at: list(point).optional(),
  by: ids.optional(),
};
type Args = z.output<z.ZodObject<typeof input>>;

const nth = (naming: Naming, index: number, count: number): Naming =>
  count > 1 && naming.taken !== "number" ? { ...naming, name: `${naming.name}_${index + 1}` } : naming;

/** The first curve takes the place of the first entity, and the others are numbered after it. */
function replace(plan: Plan, old: Entity[], curves: Drawn[], name?: string): Made[] {
  const group = old.find(({ kind }) => kind === "group");
  if (group) throw invalid(`"${group.name}" is a group. Name the curves in it.`);
  const [{ name: own, tag, material }] = old;
  const gone = old.slice(own ? 1 : 0).map(({ id }) => id);
  if (gone.length) plan.add({ op: "delete", targets: gone });
  const made = curves.map((curve, i) =>
    plan.add({
      op: "curve",
      curve,
      naming: own && !i ? { name: own, taken: "replace" } : namingOf({}, name ?? (own || "curve")),
    }),
  );
  if (tag || material) plan.add({ op: "set", targets: made, tag, material });
  if (name && own && name !== own) plan.add({ op: "set", targets: [made[0]], name });
  return made;
}

async function act(args: Args, plan: Plan): Promise<Made[]> {
  const { action, distance = 0, round } = args;
  requireArguments(`The action ${action}`, args, TAKES[action]);
  if (action === "create") {
    const loops = await sketch(args.outlines ?? [], await planeOf(args, plan), false, plan);
    return loops.map(({ curve }, i) =>
      plan.add({ op: "curve", curve, naming: nth(namingOf(args, "curve"), i, loops.length) }),
    );
  }
  const targets = [...new Set(targetsOf(args))];
  if (action === "offset") {
    const normal = args.normal ?? (args.plane && PLANES[args.plane]);
    return targets.map((target, i) => {
      const naming = nth(namingOf(args, "offset"), i, targets.length);
      return plan.add({ op: "offset", curve: { type: "entity", target }, distance, normal, round, naming });
    });
  }
  const [curves, old] = [await curvesIn(plan, targets), await plan.measure(targets)];
  // What an earlier step of a batch made has another id in the host than it has here.
  const entities = old.map((entity, i) => ({ ...entity, id: targets[i] }));
  if (action === "join") {
    const whole = joined(curves, args.tolerance);
    const closed = (all: Drawn[]): number => all.filter(isClosed).length;
    if (whole.length < curves.length || closed(whole) > closed(curves))
      return replace(plan, entities, whole, args.name);
    throw invalid("No two ends of these curves meet. To bridge small gaps, give a tolerance.");
  }
  if (args.at && targets.length > 1) throw invalid("With at, split one curve at a time.");
  const cutters = args.by ? await curvesIn(plan, args.by) : [];
  return entities.flatMap((entity, i) => replace(plan, [entity], split(curves[i], args.at ?? [], cutters)));
}

export const curves = modellingTool({
  name: "curves",
  description:
    "create: curves from outlines, as in create_shape; a path or spline stays open unless closed. " +
    "offset: a new flat curve at distance outside a closed one, or right of an open one seen from the normal (Z); round corners. " +
    "join: ends within tolerance. split: nearest each point in at, or where the curves in by cross. Both replace the originals.",
  destructive: true,
  input,
  async plan(args, plan): Promise<Report> {
    const made = await drawing(act(args, plan));
    return { entity: made.length === 1 ? made[0] : undefined, entities: made };
  },
});
