import type { Entity } from "#protocol/entities";
import type { Item } from "#protocol/methods";
import type { View } from "../relay/scratch.ts";

/** The items that have geometry, leaving out what is hidden or lies in a hidden group, unless it was asked for. */
export function visibleLeaves(items: Item[], asked: string[] = []): Required<Item>[] {
  const [wanted, hidden] = [new Set(asked), new Set<string | undefined>()];
  return items.flatMap(({ entity, shape }) => {
    const unseen = (entity.hidden || hidden.has(entity.parent)) && !wanted.has(entity.id) && !wanted.has(entity.name);
    if (unseen) hidden.add(entity.id);
    return shape && !unseen ? [{ entity, shape }] : [];
  });
}

/** The same, for the entities of a view: these targets, or else all. */
export async function visibleIn(view: View, targets: string[] | undefined): Promise<Entity[]> {
  const { items } = await view.ask("geometry", { targets, form: "exact" });
  return visibleLeaves(items, targets).map(({ entity }) => entity);
}
