import * as z from "zod";
import { compose, IDENTITY, type Matrix, reflection, rotation, scaling, translation } from "#protocol/matrix";
import { boxAround, boxCentre, subtract, scale as times, unit, type Vec3, Z } from "#protocol/vector";
import { ALIGNMENTS, ANCHORS, alignment, anchorOf } from "../../engineering/placement.ts";
import { invalid } from "../../relay/failure.ts";
import type { Plan } from "../../relay/plan.ts";
import { direction, factors, id, length, point } from "../arguments.ts";
import { oneOrMany, targetsOf } from "../selectors.ts";
import { modellingTool } from "../tool.ts";

const side = z.enum(ALIGNMENTS).optional();
const align = z.strictObject({ to: id, x: side, y: side, z: side, gap: length.optional() });

async function aligning(
  plan: Plan,
  targets: string[],
  { to, x, y, z: up, gap = 0 }: z.output<typeof align>,
): Promise<Vec3> {
  if (x || y || up) {
    const [other, ...own] = await plan.measure([to, ...targets]);
    return alignment(boxAround(own), other, [x, y, up], gap);
  }
  const view = await plan.view([to, ...targets]);
  const [other, ...own] = view.entities;
  const { gaps } = await view.ask("gaps", { pairs: own.map((each) => [each.id, other.id]) });
  const nearest = gaps.reduce((best, each) => (each.distance < best.distance ? each : best));
  if (nearest.distance < 1e-7)
    throw invalid(`It already touches or overlaps "${to}". Give x, y or z to say which way it goes.`);
  return times(unit(subtract(nearest.to, nearest.from)), nearest.distance - gap);
}

export const transformComponent = modellingTool({
  name: "transform_component",
  description:
    "Scale, mirror (a plane's normal) and rotate about pivot (the centre), in that order, then move. move_to puts the " +
    "anchor of the bounds (min) there. align sets bounds by another entity's; with no x, y or z it closes the distance.",
  input: {
    ...oneOrMany,
    scale: z.union([z.number().transform((all): Vec3 => [all, all, all]), factors]).optional(),
    mirror: direction.optional(),
    rotate: z
      .strictObject({ angle: z.number(), axis: direction.optional(), pivot: point.optional().meta({ unlisted: true }) })
      .optional(),
    pivot: point.optional(),
    move_by: point.optional(),
    move_to: point.optional(),
    anchor: z.enum(ANCHORS).optional(),
    align: align.optional(),
  },
  async plan(args, plan) {
    const { scale, mirror, rotate, move_by, move_to, align } = args;
    const targets = targetsOf(args);
    if (move_to && (move_by || align)) throw invalid("move_to cannot go with move_by or align.");
    if (scale?.some((factor) => factor < 1e-4 || factor > 1e4))
      throw invalid("scale must be from 0.0001 to 10,000. To flip, use mirror.");
    const bounds = async () => boxAround(await plan.measure(targets));
    const as = plan.label();
    const apply = (matrix: Matrix) => plan.add({ op: "transform", as, targets, matrix });

    const turns = scale || mirror || rotate;
    if (!turns && !move_by && !move_to && !align)
      throw invalid("Give scale, mirror, rotate, move_by, move_to or align.");
    if (turns) {
      const pivot = args.pivot ?? rotate?.pivot ?? boxCentre(await bounds());
      const steps = [
        scale && scaling(scale, pivot),
        mirror && reflection(mirror, pivot),
        rotate && rotation(rotate.axis ?? Z, rotate.angle, pivot),
      ];
      apply(steps.reduce<Matrix>((sofar, step) => (step ? compose(sofar, step) : sofar), IDENTITY));
    }
    if (move_to) apply(translation(subtract(move_to, anchorOf(await bounds(), args.anchor ?? "min"))));
    if (align) apply(translation(await aligning(plan, targets, align)));
    if (move_by) apply(translation(move_by));
    return targets.length === 1 ? { entity: { result: as } } : { entities: [{ result: as }] };
  },
});
