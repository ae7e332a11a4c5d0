import type { Item } from "#protocol/methods";

/** The items that have geometry, leaving out what is hidden or lies in a hidden group, unless it was asked for. */
export function visibleLeaves(items: Item[], asked: string[] = []): Required<Item>[] {
  const [wanted, hidden] = [new Set(asked), new Set<string | undefined>()];
  return items.flatMap(({ entity, shape }) => {
    const unseen = (entity.hidden || hidden.has(entity.parent)) && !wanted.has(entity.id) && !wanted.has(entity.name);
    if (unseen) hidden.add(entity.id);
    return shape && !unseen ? [{ entity, shape }] : [];
  });
}
