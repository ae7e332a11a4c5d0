import type { Entity } from "#protocol/entities";
import { boxSize, type Vec3 } from "#protocol/vector";

/** A visible entity with no members. It has its group's tag and material where it lacks its own. */
export interface Piece extends Entity {
  /** For a solid: length, width and thickness. */
  blank?: Vec3;
}

/**
 * The pieces among `entities`. `above` holds the groups around them that were not asked for. An entity in `asked` is
 * listed even if it is hidden.
 */
export function piecesOf(entities: Entity[], above: Entity[] = [], asked = new Set<string>()): Piece[] {
  const byId = new Map([...above, ...entities].map((entity) => [entity.id, entity]));
  const parents = new Set(entities.map(({ parent }) => parent));
  const resolved = new Map<string, Entity>();
  const inherit = (entity: Entity): Entity => {
    const known = resolved.get(entity.id);
    if (known) return known;
    const parent = byId.get(entity.parent ?? "");
    const group = parent && inherit(parent);
    const hidden = !asked.has(entity.id) && (entity.hidden || group?.hidden);
    const whole = { ...entity, tag: entity.tag ?? group?.tag, material: entity.material ?? group?.material, hidden };
    resolved.set(entity.id, whole);
    return whole;
  };
  return [...new Map(entities.map((entity) => [entity.id, entity])).values()]
    .filter(({ id, kind }) => !parents.has(id) && kind !== "group" && kind !== "annotation")
    .map(inherit)
    .filter(({ hidden }) => !hidden);
}

export const longestFirst = (sizes: Vec3): Vec3 => sizes.toSorted((a, b) => b - a) as Vec3;

/** The size of a solid that fills its bounds, which needs no look at its geometry. */
export function squareBlank(entity: Entity): Vec3 | undefined {
  const size = boxSize(entity);
  return (entity.volume ?? 0) >= size[0] * size[1] * size[2] * (1 - 1e-9) ? longestFirst(size) : undefined;
}

/** The same for instances of one thing, unless they are scaled differently. */
export const likenessOf = ({ id, definition, volume = 0, area = 0 }: Entity): string =>
  JSON.stringify(definition === undefined ? [id] : [definition, volume.toPrecision(9), area.toPrecision(9)]);
