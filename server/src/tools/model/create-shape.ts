import * as z from "zod";
import { flatten, mapCurve } from "#protocol/curves";
import type { Curve, Profile } from "#protocol/geometry";
import { translation } from "#protocol/matrix";
import type { OperationOf } from "#protocol/operations";
import { distance as between, boxCentre, boxSize, dot, norm, scale, unit, type Vec3 } from "#protocol/vector";
import { circle } from "../../engineering/primitives.ts";
import { type Frame, upwards } from "../../engineering/shapes/frame.ts";
import type { Drawn } from "../../engineering/shapes/paths.ts";
import { type Region, regionsOf } from "../../engineering/shapes/regions.ts";
import { across, coil } from "../../engineering/shapes/sweeps.ts";
import { invalid } from "../../relay/failure.ts";
import type { Plan } from "../../relay/plan.ts";
import type { Report } from "../../relay/report.ts";
import { allInstances, direction, id, named, namingOf, point, size } from "../arguments.ts";
import { drawing, face, onPlane, outline, outlines, signed } from "../sketching/schemas.ts";
import { planeOf, sketch } from "../sketching/sketch.ts";
import { requireArguments, type Takes } from "../takes.ts";
import { modellingTool } from "../tool.ts";

const PLACED = "plane origin normal x_axis face target_id all_instances";
const MADE = `${PLACED} name replace operation`;
const TAKES = {
  extrude: ["profile distance|through", `${MADE} sheet symmetric direction`],
  revolve: ["profile", `${MADE} sheet direction angle`],
  sweep: ["profile path", `${MADE} sheet`],
  loft: ["profile", `${MADE} sheet apex ruled`],
  pipe: ["path diameter", `${MADE} sheet thickness`],
  helix: ["diameter pitch turns wire_diameter|profile", `${MADE} sheet left_handed`],
  surface: ["profile", `${PLACED} name replace`],
  rib: ["target_id path thickness", `${PLACED} direction`],
} satisfies Record<string, Takes>;

const BOOLEANS = { add: "union", cut: "difference", intersect: "intersection" } as const;

const input = {
  type: z.enum(Object.keys(TAKES) as (keyof typeof TAKES)[]),
  ...named,
  operation: z.enum(["new", "add", "cut", "intersect"]).optional(),
  target_id: id.optional(),
  ...onPlane,
  face: face.optional(),
  profile: outlines.optional(),
  path: outline.optional(),
  distance: signed.optional(),
  through: z
    .boolean()
    .transform((yes) => yes || undefined)
    .optional(),
  symmetric: z.boolean().optional(),
  direction: direction.optional(),
  angle: z.number().positive().max(360).optional(),
  apex: point.optional(),
  ruled: z.boolean().optional(),
  diameter: size.optional(),
  thickness: size.optional(),
  wire_diameter: size.optional(),
  pitch: size.optional(),
  turns: z.number().positive().optional(),
  left_handed: z.boolean().optional(),
  sheet: z.boolean().optional(),
  ...allInstances,
};
type Args = z.output<z.ZodObject<typeof input>>;
type Making = OperationOf<"extrude" | "revolve" | "sweep" | "loft" | "face">;

const profileOf = ({ outer, holes }: Region): Profile => ({ outer, holes });

async function regionsOn(frame: Frame, { profile = [], sheet }: Args, plan: Plan): Promise<Region[]> {
  const loops = await sketch(profile, frame, !sheet, plan);
  return sheet ? loops.map(({ curve }) => ({ outer: curve, holes: [], normal: frame.normal })) : regionsOf(loops);
}

async function pathOn(frame: Frame, { path }: Args, plan: Plan): Promise<Drawn> {
  const curves = await sketch(path ? [path] : [], frame, false, plan);
  if (curves.length === 1) return curves[0].curve;
  throw invalid(`The path must be one curve, and is ${curves.length} whose ends do not meet.`);
}

async function extrusions(frame: Frame, args: Args, plan: Plan): Promise<Making[]> {
  const { through, sheet, operation, target_id } = args;
  if (through && (!target_id || (operation !== "cut" && operation !== "intersect")))
    throw invalid("through is for a cut or an intersection.");
  const [target] = through ? await plan.measure([target_id as string]) : [];
  const inwards = args.face && (operation === "cut" || operation === "intersect");
  return (await regionsOn(frame, args, plan)).map(({ outer, holes, normal }) => {
    // Curves from the document, and points given in the world, may lie in another plane than the call's.
    const square = Math.abs(dot(normal, frame.normal)) > 1 - 1e-9 ? frame.normal : upwards(normal);
    const way = args.direction ? unit(args.direction) : scale(square, inwards ? -1 : 1);
    const reach =
      target &&
      flatten(outer, 1).reduce((most, at) => Math.max(most, between(at, boxCentre(target))), 0) + norm(boxSize(target));
    const centred = args.symmetric || (through && !args.face);
    const vector = scale(way, reach ? reach * (centred ? 2 : 1) : (args.distance as number));
    const shift = (curve: Drawn): Curve => (centred ? mapCurve(curve, translation(scale(vector, -0.5))) : curve);
    return { op: "extrude", profile: { outer: shift(outer), holes: holes.map(shift) }, vector, sheet };
  });
}

async function makings(frame: Frame, args: Args, plan: Plan): Promise<Making[]> {
  const { type, sheet, diameter = 0, thickness, wire_diameter } = args;
  const profilesOn = async (plane: Frame): Promise<Profile[]> => (await regionsOn(plane, args, plan)).map(profileOf);
  const round = ({ origin, normal }: Frame, across: number): Curve => circle(origin, normal, across);
  if (type === "extrude") return extrusions(frame, args, plan);
  if (type === "surface") return (await profilesOn(frame)).map((profile) => ({ op: "face", profile }));
  if (type === "loft")
    return [{ op: "loft", profiles: await profilesOn(frame), apex: args.apex, ruled: args.ruled, sheet }];
  if (type === "revolve") {
    const axis: { origin: Vec3; direction: Vec3 } = { origin: frame.origin, direction: args.direction ?? frame.v };
    return (await profilesOn(frame)).map((profile) => ({
      op: "revolve",
      profile,
      axis,
      angle: args.angle ?? 360,
      sheet,
    }));
  }
  if (type === "helix") {
    const { path, upright, square } = coil(
      frame,
      diameter,
      args.pitch as number,
      args.turns as number,
      args.left_handed,
    );
    const profiles = wire_diameter ? [{ outer: round(square, wire_diameter) }] : await profilesOn(upright);
    return profiles.map((profile) => ({ op: "sweep", profile, path, helical: true, sheet }));
  }
  const path = await pathOn(frame, args, plan);
  const start = across(path);
  if (type === "sweep") return (await profilesOn(start)).map((profile) => ({ op: "sweep", profile, path, sheet }));
  if (thickness && 2 * thickness >= diameter) throw invalid("A pipe's thickness must be less than half its diameter.");
  const holes = thickness ? [round(start, diameter - 2 * thickness)] : [];
  return [{ op: "sweep", profile: { outer: round(start, diameter), holes }, path, sheet }];
}

async function create(args: Args, plan: Plan): Promise<Report> {
  const { type, operation = "new", target_id: target, all_instances } = args;
  const { operation: _, ...rest } = args;
  requireArguments(`A shape of type ${type}`, type === "rib" && operation === "add" ? rest : args, TAKES[type]);
  const frame = await planeOf(args, plan);
  if (type === "rib") {
    const [curve, thickness] = [await pathOn(frame, args, plan), args.thickness as number];
    return {
      entity: plan.add({
        op: "rib",
        target: target as string,
        curve,
        normal: frame.normal,
        thickness,
        towards: args.direction,
        all_instances,
      }),
    };
  }
  const flat = args.sheet || type === "surface";
  if (target && !args.operation && !flat) throw invalid("With target_id, give operation: add, cut, intersect or new.");
  if (operation !== "new" && (!target || flat || args.name)) {
    throw invalid(`To ${operation}, give target_id, and no name or sheet: the target keeps its name.`);
  }
  const all = await makings(frame, args, plan);
  const naming = operation === "new" ? namingOf(args, type) : undefined;
  if (flat) {
    const numbered = (i: number) =>
      naming && (all.length > 1 ? { ...naming, name: `${naming.name}_${i + 1}` } : naming);
    const made = all.map((making, i) => plan.add({ ...making, naming: numbered(i) }));
    return made.length > 1 ? { entities: made } : { entity: made[0] };
  }
  let tools = all.map((making, i) => plan.add({ ...making, naming: i ? undefined : naming }));
  if (tools.length > 1 && (operation === "new" || operation === "intersect")) {
    tools = [plan.add({ op: "boolean", operation: "union", target: tools[0], tools: tools.slice(1) })];
  }
  if (operation === "new") return { entity: tools[0] };
  return {
    entity: plan.add({ op: "boolean", operation: BOOLEANS[operation], target: target as string, tools, all_instances }),
  };
}

export const createShape = modellingTool({
  name: "create_shape",
  description:
    "Make a body from outlines, or add it to, cut it from or intersect target_id. " +
    "They are drawn on plane (XY; XZ faces -Y) through origin, or one with a normal, or on a face of target_id (a name, or a point on it; [0,0] is its middle, v is up). " +
    "Points are [u,v] there, or world [x,y,z]. Outlines, about center: rectangle, slot (overall width, height); circle; " +
    "polygon (sides; diameter, or width across flats); path (points, then segments: line to, arc via, spline through); spline (points); " +
    "text (height of capitals); curves (ids, or @selection). radius rounds corners; angle turns; offset lifts off the plane. An outline inside another is a hole. " +
    "extrude: distance along the normal (a cut on a face goes inwards), or through. " +
    "revolve: about the v axis, or direction, through origin. loft: profiles at offsets, in order; apex. " +
    "sweep: profile's [0,0] rides on path. pipe: path, diameter, thickness. " +
    "helix (spring): about the normal; mean diameter, pitch, turns, wire_diameter or profile. surface: flat. " +
    "rib: fills between an open path and target_id; thickness. sheet: a surface, not a solid.",
  destructive: true,
  input,
  plan: (args, plan) => drawing(create(args, plan)),
});
