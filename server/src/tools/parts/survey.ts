import type { Entity } from "#protocol/entities";
import { MAX_PAGE } from "#protocol/limits";
import { decodeMesh } from "#protocol/mesh";
import type { Vec3 } from "#protocol/vector";
import { blankOf, FACET_MM } from "../../engineering/joinery/blank.ts";
import { likenessOf, longestFirst, type Piece, piecesOf, squareBlank } from "../../engineering/lists/stock.ts";
import { hostFailure } from "../../relay/failure.ts";
import type { Session } from "../../relay/session.ts";

/** How many parts' meshes are asked for at once. */
const BATCH = 200;

async function inside(session: Session, parent?: string): Promise<Entity[]> {
  const entities: Entity[] = [];
  let cursor: string | undefined;
  do {
    const page = await session.ask("list", { parent, deep: true, cursor, limit: MAX_PAGE });
    entities.push(...page.entities);
    cursor = page.next;
  } while (cursor !== undefined);
  return entities;
}

async function groupsAround(session: Session, entities: Entity[]): Promise<Entity[]> {
  const targets = [...new Set(entities.flatMap(({ parent }) => parent ?? []))];
  if (!targets.length) return [];
  const groups = (await session.ask("measure", { targets })).entities;
  return [...groups, ...(await groupsAround(session, groups))];
}

async function visiblePieces(session: Session, targets: string[] | undefined): Promise<Piece[]> {
  if (!targets) return piecesOf(await inside(session));
  const asked = (await session.ask("measure", { targets })).entities;
  const members: Entity[][] = [];
  for (const { id, children } of asked) if (children) members.push(await inside(session, id));
  return piecesOf(
    [...asked, ...members.flat()],
    await groupsAround(session, asked),
    new Set(asked.map(({ id }) => id)),
  );
}

/** The visible pieces of these entities or of the whole document, each solid with the size of its blank. */
export async function survey(session: Session, targets: string[] | undefined): Promise<Piece[]> {
  const pieces = await visiblePieces(session, targets);
  const shaped = pieces.filter((piece) => piece.volume && !squareBlank(piece));
  const samples = [...new Map(shaped.map((piece) => [likenessOf(piece), piece.id]))];
  const likenesses = new Map(samples.map(([likeness, id]) => [id, likeness]));
  const blanks = new Map<string | undefined, Vec3>();
  for (let from = 0; from < samples.length; from += BATCH) {
    const batch = samples.slice(from, from + BATCH).map(([, id]) => id);
    const { items } = await session.ask("geometry", { targets: batch, form: "mesh", tolerance: FACET_MM });
    for (const { entity, shape } of items)
      if (shape?.format === "mesh") blanks.set(likenesses.get(entity.id), longestFirst(blankOf(decodeMesh(shape))));
  }
  if (session.document.revision !== session.readAt)
    throw hostFailure(session.host.application, "CONFLICT", "The model changed while it was being listed. Call again.");
  return pieces.map((piece) =>
    piece.volume ? { ...piece, blank: squareBlank(piece) ?? blanks.get(likenessOf(piece)) } : piece,
  );
}

/** The last survey that did not fit one reply, so that each further page does not measure every part again. */
let paged: { key: string; pieces: Piece[] } | undefined;

const keyOf = ({ host, document }: Session, targets: string[] | undefined): string =>
  JSON.stringify([host.instance, document.id, document.revision, targets]);

export function keepForPaging(session: Session, targets: string[] | undefined, pieces: Piece[]): void {
  paged = { key: keyOf(session, targets), pieces };
}

/** As `survey`, from what was kept if the document is still as it was. */
export async function surveyAgain(session: Session, targets: string[] | undefined): Promise<Piece[]> {
  await session.ask("list", { limit: 1 });
  return paged?.key === keyOf(session, targets) ? paged.pieces : survey(session, targets);
}
