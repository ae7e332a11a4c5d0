import * as z from "zod";
import type { Operation } from "#protocol/operations";
import { cross, distance, norm, ORIGIN, reject, scale, subtract, unit, type Vec3, X, Z } from "#protocol/vector";
import { invalid } from "../../relay/failure.ts";
import type { Fields } from "../../relay/report.ts";
import { direction, name, namingOf, point } from "../arguments.ts";
import { oneOrMany, targetsOf } from "../selectors.ts";
import { requireArguments, type Takes } from "../takes.ts";
import { type Call, modellingTool, type Tool } from "../tool.ts";

const TAKES = {
  dimension: ["from to", "offset text name id"],
  text: ["text at", "offset name"],
  section: ["at normal", "name"],
  tag: ["name visible", ""],
  select: ["", "id ids"],
  zoom: ["", "id ids"],
  save_scene: ["name", ""],
  scene: ["name", ""],
} satisfies Record<string, Takes>;

const input = {
  action: z.enum(Object.keys(TAKES) as (keyof typeof TAKES)[]),
  ...oneOrMany,
  name: name.optional(),
  text: z.string().min(1).max(10_000).optional(),
  from: point.optional(),
  to: point.optional(),
  at: point.optional(),
  offset: point.optional(),
  normal: direction.optional(),
  visible: z.boolean().optional(),
};
type Args = z.output<z.ZodObject<typeof input>>;

/** A tenth of its length to the right of the line, as seen from above. */
function usualOffset(from: Vec3, to: Vec3): Vec3 {
  const aside = cross(subtract(to, from), Z);
  return scale(norm(aside) > 1e-6 ? unit(aside) : X, distance(from, to) / 10);
}

function operationFor(args: Args): Operation {
  const { action, from = ORIGIN, to = ORIGIN, at = ORIGIN, text, offset } = args;
  const naming = args.name === undefined ? undefined : namingOf(args, action);
  if (action === "text") return { op: "note", naming, at, text: text as string, leader: offset };
  if (action === "section") return { op: "section_plane", naming, plane: { origin: at, normal: args.normal as Vec3 } };
  if (action === "tag") return { op: "show_tag", tag: args.name as string, visible: args.visible as boolean };
  if (action !== "dimension") throw invalid(`"${action}" changes the view and not the model, so it cannot be a step.`);
  if (distance(from, to) < 0.001) throw invalid("from and to are the same point.");
  const aside = reject(offset ?? usualOffset(from, to), subtract(to, from));
  if (norm(aside) < 0.001) throw invalid("offset must lead away from the line between from and to.");
  return { op: "dimension", naming, from, to, offset: aside, text, target: args.id };
}

const annotate = modellingTool({
  name: "present",
  description:
    "In an application: add a dimension (from, to; attached to id's corners), text (at; offset is its leader) or " +
    "section plane (at; normal points at what is cut away); show or hide a tag; select or zoom to ids (none: clear, all); " +
    "save or go to a scene.",
  input,
  plan(args, plan) {
    requireArguments(`The action ${args.action}`, args, TAKES[args.action]);
    const entity = plan.add(operationFor(args));
    return { entity, fields: args.action === "tag" ? { tag: args.name, visible: args.visible } : {} };
  },
});

async function show(args: Args, call: Call): Promise<Fields> {
  requireArguments(`The action ${args.action}`, args, TAKES[args.action]);
  const session = await call.session();
  const targets = args.id || args.ids ? targetsOf(args) : [];
  return session.edit("show", { [args.action]: args.name ?? targets });
}

export const present: Tool = {
  ...annotate,
  run: (args: Args, call) =>
    ["select", "zoom", "save_scene", "scene"].includes(args.action)
      ? show(args, call)
      : (annotate.run?.(args as never, call) as Promise<Fields>),
};
