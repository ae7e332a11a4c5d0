import type { Entity, LengthUnit } from "#protocol/entities";
import type { Result } from "#protocol/kernel";
import type { KeyedMethod } from "#protocol/methods";
import { MM_PER_UNIT, rounded } from "#protocol/units";
import { boxSize, type Vec3 } from "#protocol/vector";

export type Fields = Record<string, unknown>;

/** What an operation of a plan made or changed. */
export interface Made {
  result: string;
  index?: number;
}

/** Which of an edit's measured results go where in the reply. With none of the three, it lists all that changed. */
export interface Report {
  /** At the top level. */
  entity?: Made;
  /** Under `entities`. */
  entities?: Made[];
  /** Each under its own key. */
  named?: Record<string, Made>;
  /** Under each key, how many edges or faces an operation acted on. */
  counts?: Record<string, Made>;
  /** Goes into the reply as it is. */
  fields?: Fields;
}

/** How many entities the reply to an edit spells out. */
const LISTED = 100;

/** A length (power 1), area (2) or volume (3) in the call's units, to a tenth of a micron or better. */
export function inUnits(mm: number, units: LengthUnit, power = 1): number {
  const per = MM_PER_UNIT[units] ** power;
  return rounded(mm / per, 4 + Math.ceil(Math.log10(per)));
}

export const pointInUnits = (point: Vec3, units: LengthUnit): number[] => point.map((value) => inUnits(value, units));

/** An entity as clients see it. */
export function shown(entity: Entity, units: LengthUnit): Fields {
  const { id, name, kind, min, max, volume, area, length, faces, edges, material, point, normal, ...rest } = entity;
  return {
    id,
    name,
    kind,
    min: pointInUnits(min, units),
    max: pointInUnits(max, units),
    size: pointInUnits(boxSize(entity), units),
    volume: volume && inUnits(volume, units, 3),
    area: area && inUnits(area, units, 2),
    length: length && inUnits(length, units),
    faces,
    edges,
    point: point && pointInUnits(point, units),
    normal: normal?.map((value) => rounded(value, 6)),
    material: material?.name,
    color: material?.color,
    ...rest,
  };
}

export function listed(entities: Entity[], units: LengthUnit): Fields {
  const more = entities.length > LISTED ? { not_listed: entities.length - LISTED, see: "get_model" } : {};
  return { count: entities.length, entities: entities.slice(0, LISTED).map((entity) => shown(entity, units)), ...more };
}

function removed(deleted: Result<"undo">["deleted"]): Fields {
  return deleted.length ? { deleted: deleted.slice(0, LISTED), deleted_count: deleted.length } : {};
}

function ofTransaction(result: Result<"transact">, report: Report, units: LengthUnit): Fields {
  const byId = new Map(result.changed.map((entity) => [entity.id, entity]));
  const find = ({ result: label, index }: Made): Entity[] =>
    (result.results[label]?.ids ?? []).flatMap((id, at) => ((index ?? at) === at ? (byId.get(id) ?? []) : []));
  const first = (made: Made): Fields | undefined => find(made).map((entity) => shown(entity, units))[0];
  const each = <T>(record: Record<string, Made> = {}, value: (made: Made) => T) =>
    Object.fromEntries(Object.entries(record).map(([key, made]) => [key, value(made)]));
  const list = report.entities?.flatMap(find) ?? (report.entity || report.named ? undefined : result.changed);
  return {
    ...(report.entity && first(report.entity)),
    ...each(report.named, first),
    ...(list && listed([...new Set(list)], units)),
    ...each(report.counts, (made) => result.results[made.result]?.count),
    ...removed(result.deleted),
  };
}

/** The reply to an edit, from what the host measured. */
export function present(method: KeyedMethod, result: Result<KeyedMethod>, report: Report, units: LengthUnit): Fields {
  if (method === "transact") return { ...ofTransaction(result as Result<"transact">, report, units), ...report.fields };
  if (method === "documents") {
    const { id, units: shownIn, path, unsaved } = result.document;
    return { ...report.fields, document_id: id, document_units: shownIn, path, unsaved };
  }
  if (method === "script") {
    const { value, output, undoable } = result as Result<"script">;
    return {
      value,
      output,
      note: undoable === false ? "The script made undo steps of its own, which undo will not take back." : undefined,
    };
  }
  if (method === "show") {
    const { scenes, undoable } = result as Result<"show">;
    return {
      scenes,
      note: undoable === false ? "This release of the application cannot undo a change of scenes." : undefined,
    };
  }
  const { title, step, changed, deleted } = result as Result<"undo">;
  return { undone: title, key: step, ...listed(changed, units), ...removed(deleted) };
}
