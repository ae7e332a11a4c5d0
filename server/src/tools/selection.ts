import { invalid } from "../relay/failure.ts";
import type { Session } from "../relay/session.ts";

/** Stands for what the user has selected, wherever an argument takes ids. */
const SELECTION = "@selection";

const TAKES_IDS = /^(ids?|against|by|to|parent)$|_ids?$/;

export async function selectedIds(session: Session): Promise<string[]> {
  const { entities } = await session.ask("selection", {});
  if (!entities.length) throw invalid("Nothing is selected. Ask the user to select, or give ids.");
  return entities.map((entity) => entity.id);
}

function mentions(value: unknown): boolean {
  return value === SELECTION || (value instanceof Object && Object.values(value).some(mentions));
}

function filledIn(value: unknown, key: string, ids: string[]): unknown {
  if (Array.isArray(value))
    return value.flatMap((item) => (item === SELECTION && TAKES_IDS.test(key) ? ids : [filledIn(item, key, ids)]));
  if (value instanceof Object)
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, filledIn(item, name, ids)]));
  if (value !== SELECTION || !TAKES_IDS.test(key)) return value;
  if (ids.length > 1) throw invalid(`${ids.length} entities are selected, and ${key} takes one.`);
  return ids[0];
}

/** The arguments with the selection's ids in its place. */
export async function withSelection<Args>(args: Args, session: () => Promise<Session>): Promise<Args> {
  return mentions(args) ? (filledIn(args, "", await selectedIds(await session())) as Args) : args;
}
