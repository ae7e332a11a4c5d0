import type { Entity } from "#protocol/entities";
import { decodeMesh } from "#protocol/mesh";
import { FACET_MM, FLUSH_MM } from "../../engineering/joinery/blank.ts";
import type { Part } from "../../engineering/joinery/board.ts";
import { type Joint, Misfit, operationsOf } from "../../engineering/joinery/joint.ts";
import type { Pair } from "../../engineering/joinery/meeting.ts";
import { invalid } from "../../relay/failure.ts";
import type { Plan } from "../../relay/plan.ts";
import { inUnits, type Made, type Report } from "../../relay/report.ts";
import type { View } from "../../relay/scratch.ts";

/** Boards that share less than this only touch. */
const TOUCHING_MM3 = 0.001;

const labelOf = ({ name, id }: Entity): string => JSON.stringify(name || id);

/** How the first entity lies to each of the others. */
async function gapsIn({ entities: [first, ...others], ask }: View) {
  return (await ask("gaps", { pairs: others.map(({ id }) => [first.id, id]) })).gaps;
}

async function pairsIn(view: View): Promise<Pair[]> {
  const { entities } = view;
  const targets = entities.map(({ id }) => id);
  if (new Set(targets).size < targets.length) throw invalid("A joint needs different boards, and one is given twice.");
  for (const entity of entities) {
    if (entity.children) throw invalid(`${labelOf(entity)} is a group. Name the board inside it.`);
    if (!entity.volume) throw invalid(`${labelOf(entity)} is not a closed solid, so it cannot take a joint.`);
  }
  const { items } = await view.ask("geometry", { targets, form: "mesh", tolerance: FACET_MM });
  const [first, ...others] = items.flatMap(({ entity, shape }): Part[] =>
    shape?.format === "mesh" ? [{ label: labelOf(entity), mesh: decodeMesh(shape) }] : [],
  );
  return (await gapsIn(view)).map(({ distance, overlap }, at) => {
    if (distance <= FLUSH_MM) return { parts: [first, others[at]], overlap };
    throw new Misfit(
      (length) =>
        `${first.label} and ${others[at].label} do not meet: they are ${length(distance)} apart. Move one until they touch or overlap.`,
    );
  });
}

/** Refuses a joint that, as the kernel made it, leaves the boards overlapping or one in pieces. */
async function verify(before: Entity[], after: View): Promise<void> {
  const broken = after.entities.find(({ lumps = 1 }, at) => lumps > (before[at].lumps ?? 1));
  if (broken) {
    throw invalid(
      `This joint would leave ${labelOf(broken)} in ${broken.lumps} pieces. Choose other proportions, or cut nearby grooves and holes after the joint.`,
    );
  }
  const at = (await gapsIn(after)).findIndex(
    ({ overlap }, other) => overlap > TOUCHING_MM3 + FLUSH_MM * Math.sqrt(before[other + 1].area ?? 0),
  );
  if (at >= 0)
    throw invalid(
      `${labelOf(before[0])} and ${labelOf(before[at + 1])} would still overlap outside this joint. Trim one first.`,
    );
}

/** Adds a joint between the first board and the others. The report lists the boards in that order. */
export async function join(
  plan: Plan,
  boards: string[],
  clearance: number,
  design: (pairs: Pair[]) => Joint,
): Promise<Required<Pick<Report, "entities" | "fields">>> {
  const { units } = plan;
  const view = await plan.view(boards);
  const { steps, lengths, facts } = await pairsIn(view)
    .then(design)
    .catch((error) => {
      throw error instanceof Misfit ? invalid(error.worded((mm) => `${inUnits(mm, units)} ${units}`)) : error;
    });
  const results = new Map<unknown, Made>();
  for (const operation of operationsOf(steps, boards, plan.label())) {
    const made = plan.add(operation);
    if (operation.op === "boolean") results.set(operation.target, made);
  }
  await verify(view.entities, await plan.view(boards));
  const sizes = Object.entries({ ...lengths, clearance }).map(([key, mm]) => [
    key,
    Array.isArray(mm) ? mm.map((each) => inUnits(each, units)) : inUnits(mm, units),
  ]);
  return {
    // A host measures only what an operation names, and a board that already lies in its housing needs no change.
    entities: boards.map((board) => results.get(board) ?? plan.add({ op: "set", targets: [board] })),
    fields: { ...facts, ...Object.fromEntries(sizes) },
  };
}
