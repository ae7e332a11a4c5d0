import * as z from "zod";
import { ORIGIN, Z } from "#protocol/vector";
import { boxSolid, roundSolid, sphereSolid, torusSolid } from "../../engineering/primitives.ts";
import { invalid } from "../../relay/failure.ts";
import { direction, gap, named, namingOf, point, size, sizes } from "../arguments.ts";
import { requireArguments, type Takes } from "../takes.ts";
import { modellingTool } from "../tool.ts";

const PLACED = "name replace position";
const TAKES = {
  box: ["dimensions", PLACED],
  cube: ["dimensions", PLACED],
  cylinder: ["diameter height", `${PLACED} axis`],
  cone: ["diameter height", `${PLACED} top_diameter axis`],
  sphere: ["diameter", PLACED],
  torus: ["diameter tube_diameter", `${PLACED} axis`],
} satisfies Record<string, Takes>;

export const createComponent = modellingTool({
  name: "create_component",
  description:
    "Make a simple solid. box: dimensions, from its lowest corner at position. cylinder, cone: diameter and height, " +
    "from the centre of the base, along axis (Z). sphere, torus (diameter at the tube's centre): centred.",
  input: {
    type: z.enum(Object.keys(TAKES) as (keyof typeof TAKES)[]),
    ...named,
    position: point.optional(),
    dimensions: sizes.optional(),
    diameter: size.optional(),
    height: size.optional(),
    top_diameter: gap.optional(),
    tube_diameter: size.optional(),
    axis: direction.optional(),
  },
  plan(args, plan) {
    const {
      type,
      position = ORIGIN,
      axis = Z,
      dimensions = ORIGIN,
      diameter = 0,
      height = 0,
      tube_diameter = 0,
    } = args;
    requireArguments(`A ${type}`, args, TAKES[type]);
    if (type === "torus" && tube_diameter >= diameter) throw invalid("tube_diameter must be less than diameter.");
    const solids = {
      box: () => boxSolid(position, dimensions),
      cube: () => boxSolid(position, dimensions),
      cylinder: () => roundSolid(position, axis, diameter, diameter, height),
      cone: () => roundSolid(position, axis, diameter, args.top_diameter ?? 0, height),
      sphere: () => sphereSolid(position, diameter),
      torus: () => torusSolid(position, axis, diameter, tube_diameter),
    };
    return { entity: plan.add({ ...solids[type](), naming: namingOf(args, type) }) };
  },
});
