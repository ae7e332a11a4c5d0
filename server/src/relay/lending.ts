import type { Entity } from "#protocol/entities";
import type { Ref } from "#protocol/geometry";
import type { Result } from "#protocol/kernel";
import { OPERATION_NAMES, type Operation } from "#protocol/operations";
import type { Shape } from "#protocol/shapes";
import { applicationOf } from "./applications.ts";
import { hostFailure } from "./failure.ts";
import type { Greeting, Host } from "./host.ts";
import type { Scratch } from "./scratch.ts";

/** How far the facets given to a host that takes only meshes may lie from the true surface. */
export const FACET_TOLERANCE_MM = 0.05;

/** These concern the document's structure, which only its host can change. */
const NEVER_LENT = ["copy", "group", "ungroup", "transform", "set", "delete", "check", "reshape", "insert"];

const canBorrow = ({ application, operations }: Greeting): boolean =>
  applicationOf(application).borrows &&
  ["insert", "reshape", "delete", "check"].every((name) => operations.includes(name));

export function abilities(greeting: Greeting): Record<"native" | "lent" | "unsupported", string[]> {
  const missing = OPERATION_NAMES.filter((name) => !greeting.operations.includes(name));
  const lent = canBorrow(greeting) ? missing.filter((name) => !NEVER_LENT.includes(name)) : [];
  const native = OPERATION_NAMES.filter((name) => !missing.includes(name));
  return { native, lent, unsupported: missing.filter((name) => !lent.includes(name)) };
}

/** Whether the kernel must do this for the host. Fails if neither can. */
export function needsLending(host: Host, operation: Operation): boolean {
  const greeting = host.greeting as Greeting;
  const foreignShape = operation.op === "insert" && !greeting.formats.includes(operation.shape.format);
  if (greeting.operations.includes(operation.op) && !foreignShape) return false;
  if (canBorrow(greeting) && (foreignShape || !NEVER_LENT.includes(operation.op))) return true;
  throw hostFailure(host.application, "UNSUPPORTED", `${host.title} cannot do "${operation.op}" through cadrelay.`);
}

/** Makes the host refuse the transaction unless its entity measures what the kernel's does. */
export function checkAgainst(host: Host, target: Ref, { min, max, volume, area = 0 }: Entity): Operation[] {
  const { operations, formats } = host.greeting as Greeting;
  if (!operations.includes("check")) return [];
  // A host of facets strays by up to the sag of a 24-sided circle, which is under 1% of its radius.
  const faceted = formats[0] === "mesh";
  const slack_mm = faceted ? FACET_TOLERANCE_MM + 0.005 * Math.max(...max.map((high, axis) => high - min[axis])) : 0.01;
  const slack_mm3 = (volume ?? 0) * (faceted ? 0.03 : 0.001) + (faceted ? area * FACET_TOLERANCE_MM : 0);
  return [{ op: "check", target, min, max, volume, slack_mm, slack_mm3 }];
}

async function shapeFor(host: Host, scratch: Scratch, entity: Entity): Promise<Shape> {
  const [format] = (host.greeting as Greeting).formats;
  const targets = [entity.id];
  if (format === "step" && entity.kind !== "mesh")
    return { format, data: (await scratch.ask("step", { targets })).data };
  const form = format === "mesh" ? "mesh" : "exact";
  return (await scratch.ask("geometry", { targets, form, tolerance: FACET_TOLERANCE_MM })).items[0].shape as Shape;
}

/** The operations by which a host takes over what the kernel did in its place. */
export async function writeBack(
  host: Host,
  scratch: Scratch,
  operation: Operation & { as: string },
  done: Result<"transact">,
): Promise<Operation[]> {
  const { ids } = done.results[operation.as];
  const changes = "target" in operation || "targets" in operation || (operation.op as string) === "stretch";
  const makes = "naming" in operation || !changes;
  const written: Operation[] = [];
  for (const entity of done.changed.filter((each) => each.kind !== "group")) {
    const shape = await shapeFor(host, scratch, entity);
    const as = ids.includes(entity.id) ? operation.as : undefined;
    if (makes) {
      const given = "naming" in operation ? operation.naming : undefined;
      const naming =
        given && ids.length > 1 ? { ...given, name: `${given.name}_${ids.indexOf(entity.id) + 1}` } : given;
      written.push({ op: "insert", as, shape, naming });
    } else {
      const all_instances = "all_instances" in operation ? operation.all_instances : undefined;
      written.push({ op: "reshape", as, target: scratch.refOnHost(entity.id), shape, all_instances });
    }
    written.push(...checkAgainst(host, scratch.refOnHost(entity.id), entity));
  }
  const targets = makes ? [] : done.deleted.map(({ id }) => scratch.refOnHost(id));
  return targets.length ? [...written, { op: "delete", targets }] : written;
}
