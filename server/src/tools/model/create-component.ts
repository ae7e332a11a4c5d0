import * as z from "zod";
import { ORIGIN, Z } from "#protocol/vector";
import { boxSolid, roundSolid, sphereSolid, torusSolid } from "../../engineering/primitives.ts";
import { invalid } from "../../relay/failure.ts";
import { direction, gap, named, namingOf, point, size, sizes } from "../arguments.ts";
import { modellingTool } from "../tool.ts";

/** The arguments that each type needs, and then those that it may have. */
const TAKES = {
  box: [["dimensions"], []],
  cube: [["dimensions"], []],
  cylinder: [["diameter", "height"], ["axis"]],
  cone: [
    ["diameter", "height"],
    ["top_diameter", "axis"],
  ],
  sphere: [["diameter"], []],
  torus: [["diameter", "tube_diameter"], ["axis"]],
} as const;

const measures = {
  dimensions: sizes.optional(),
  diameter: size.optional(),
  height: size.optional(),
  top_diameter: gap.optional(),
  tube_diameter: size.optional(),
  axis: direction.optional(),
};

export const createComponent = modellingTool({
  name: "create_component",
  description:
    "Make a simple solid. box: dimensions, from its lowest corner at position. cylinder, cone: diameter and height, " +
    "from the centre of the base, along axis (Z). sphere, torus (diameter at the tube's centre): centred.",
  input: {
    type: z.enum(Object.keys(TAKES) as (keyof typeof TAKES)[]),
    ...named,
    position: point.optional(),
    ...measures,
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
    const [needed, optional]: readonly (readonly string[])[] = TAKES[type];
    const given = (Object.keys(measures) as (keyof typeof measures)[]).filter((key) => args[key] !== undefined);
    const stray = given.filter((key) => !needed.includes(key) && !optional.includes(key));
    if (stray.length || needed.some((key) => !(given as string[]).includes(key))) {
      throw invalid(
        `A ${type} needs ${needed.join(" and ")}${stray.length ? `, and takes no ${stray.join(" or ")}` : ""}.`,
      );
    }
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
