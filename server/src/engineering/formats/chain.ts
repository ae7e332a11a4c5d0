import { endOf, type Path } from "#protocol/curves";
import type { Segment } from "#protocol/geometry";
import { distance } from "#protocol/vector";
import { alongArc, reversed, startOf } from "./segments.ts";
import { Places } from "./snap.ts";

/** A path between two numbered places. */
interface Piece {
  path: Path;
  from: number;
  to: number;
}

const closes = (piece: Piece): boolean => piece.from === piece.to;

/** The same for paths that run over the same places, in either direction and from any start. */
function signature(path: Path, places: Places): string {
  const keys = path.segments.map((segment, i) => {
    const from = startOf(path, i);
    const inner =
      segment.type === "arc" ? [alongArc(from, segment, 0.5)] : segment.type === "bezier" ? segment.controls : [];
    const numbers = [from, ...inner, segment.to].map((point) => places.numberOf(point));
    const first = numbers[0];
    if (numbers.every((number) => number === first)) return "";
    return segment.type[0] + (first < numbers[numbers.length - 1] ? numbers : numbers.reverse()).join();
  });
  return keys.sort().join("");
}

/** Without repeats, and without what is too small to leave one place. */
function distinctPieces(paths: Path[], tolerance: number): Piece[] {
  const [ends, places] = [new Places(tolerance), new Places(tolerance)];
  const seen = new Set<string>();
  const pieces: Piece[] = [];
  for (const path of paths) {
    const piece = { path, from: ends.numberOf(path.start), to: ends.numberOf(endOf(path)) };
    const key = signature(path, places);
    const speck = closes(piece) && (key === "" || (path.segments.length === 1 && path.segments[0].type === "line"));
    if (speck || (key !== "" && seen.has(key))) continue;
    seen.add(key);
    pieces.push(piece);
  }
  return pieces;
}

function byPlace(pieces: Piece[]): Map<number, Piece[]> {
  const meeting = new Map<number, Piece[]>();
  for (const piece of pieces) {
    for (const place of [piece.from, piece.to]) {
      const there = meeting.get(place);
      if (there) there.push(piece);
      else meeting.set(place, [piece]);
    }
  }
  return meeting;
}

/** The pieces that lead only to loose ends. */
function deadEnds(pieces: Piece[]): Set<Piece> {
  const meeting = byPlace(pieces);
  const counts = new Map<number, number>();
  const loose: number[] = [];
  for (const [place, there] of meeting) if (there.length === 1) loose.push(place);
  const dead = new Set<Piece>();
  for (const place of loose) {
    const piece = meeting.get(place)?.find((other) => !dead.has(other));
    if (!piece) continue;
    dead.add(piece);
    const next = piece.from === place ? piece.to : piece.from;
    const left = (counts.get(next) ?? meeting.get(next)?.length ?? 0) - 1;
    counts.set(next, left);
    if (left === 1) loose.push(next);
  }
  return dead;
}

/** Joins pieces wherever exactly two meet. Each run keeps the direction of its earliest piece. */
function runsOf(pieces: Piece[]): Piece[] {
  const meeting = byPlace(pieces);
  const used = new Set<Piece>();
  const follow = (start: number, segments: Segment[]): number => {
    for (let place = start; ; ) {
      const there = meeting.get(place);
      const next = there?.length === 2 ? there.find((piece) => !used.has(piece)) : undefined;
      if (!next) return place;
      used.add(next);
      for (const segment of (next.from === place ? next.path : reversed(next.path)).segments) segments.push(segment);
      place = next.from === place ? next.to : next.from;
    }
  };
  const runs: Piece[] = [];
  for (const piece of pieces) {
    if (used.has(piece)) continue;
    used.add(piece);
    const ahead = [...piece.path.segments];
    const behind: Segment[] = [];
    const [to, from] = [follow(piece.to, ahead), follow(piece.from, behind)];
    const lead = reversed({ ...piece.path, segments: behind });
    runs.push({ path: { ...lead, segments: lead.segments.concat(ahead) }, from, to });
  }
  return runs;
}

function shut(path: Path): Path {
  const { start, segments } = path;
  const last = segments[segments.length - 1];
  if (segments.length === 1 && last.type === "arc") {
    // Three points cannot fix an arc whose ends are the same, so it is halved.
    const [early, middle, late] = [0.25, 0.5, 0.75].map((share) => alongArc(start, last, share));
    return {
      ...path,
      segments: [
        { type: "arc", via: early, to: middle },
        { type: "arc", via: late, to: start },
      ],
    };
  }
  const overshoots =
    segments.length > 1 && last.type === "line" && distance(startOf(path, segments.length - 1), start) === 0;
  return { ...path, segments: overshoots ? segments.slice(0, -1) : segments.with(-1, { ...last, to: start }) };
}

/**
 * Joins paths whose ends lie within the tolerance of each other, and drops repeats. Closed paths come first, each
 * ending exactly at its start. A stray piece that touches a loop leaves it whole; at any other fork the paths stop.
 */
export function chain(paths: Path[], toleranceMm: number): Path[] {
  const pieces = distinctPieces(paths, toleranceMm);
  const open = pieces.filter((piece) => !closes(piece));
  const dead = deadEnds(open);
  const rings = runsOf(open.filter((piece) => !dead.has(piece)));
  const rest = runsOf([...rings.filter((run) => !closes(run)), ...open.filter((piece) => dead.has(piece))]);
  const closed = [pieces, rings, rest].flatMap((runs) => runs.filter(closes).map((run) => shut(run.path)));
  return [...closed, ...rest.filter((run) => !closes(run)).map((run) => run.path)];
}
