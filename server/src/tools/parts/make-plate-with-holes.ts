import { ORIGIN, type Vec2 } from "#protocol/vector";
import { gridPoints } from "../../engineering/holes/patterns.ts";
import { type Hole, holeOffPlate, plateOperations } from "../../engineering/plate.ts";
import { invalid } from "../../relay/failure.ts";
import { pointInUnits } from "../../relay/report.ts";
import { gap, list, named, namingOf, point, point2, size } from "../arguments.ts";
import { modellingTool } from "../tool.ts";
import { holeGrid } from "./hole-grid.ts";

export const makePlateWithHoles = modellingTool({
  name: "make_plate_with_holes",
  description:
    "Make a plate centred on the origin or position, with through holes of hole_diameter: four whose centres lie " +
    "hole_inset from the edges, any at points ([x, y] from the centre) or on a centred grid; and a centre bore.",
  input: {
    ...named,
    length: size,
    width: size,
    thickness: size,
    hole_diameter: size.optional(),
    hole_inset: size.optional(),
    bore_diameter: gap.optional(),
    points: list(point2).optional(),
    grid: holeGrid.optional(),
    position: point.optional(),
  },
  plan(args, plan) {
    const { length, width, thickness, hole_diameter: diameter, hole_inset: inset, bore_diameter: bore, grid } = args;
    const centres: Vec2[] = [...(args.points ?? [])];
    if (inset) {
      if (inset >= Math.min(length, width) / 2)
        throw invalid("hole_inset must be less than half of the plate's length and width.");
      for (const x of [-1, 1])
        for (const y of [-1, 1]) centres.push([x * (length / 2 - inset), y * (width / 2 - inset)]);
    }
    if (grid) centres.push(...gridPoints(grid));
    if (!diameter !== !centres.length)
      throw invalid("hole_diameter goes with hole_inset, points or grid: give both or neither.");
    const holes: Hole[] = centres.map((at) => ({ at, diameter: diameter as number }));
    if (bore) holes.push({ at: [0, 0], diameter: bore });

    const plate = { length, width, thickness, centre: args.position ?? ORIGIN, holes };
    const off = holeOffPlate(plate);
    if (off) {
      const [x, y, across] = pointInUnits([...off.at, off.diameter], plan.units);
      throw invalid(
        `The hole of ${across} ${plan.units} at [${x}, ${y}] reaches the plate's edge. Move it in, or make it smaller.`,
      );
    }
    const as = plan.label();
    for (const operation of plateOperations(plate, namingOf(args, "plate"), as)) plan.add(operation);
    return { entity: { result: as } };
  },
});
