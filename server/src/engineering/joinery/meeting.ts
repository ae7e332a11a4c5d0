import { rounded } from "#protocol/units";
import { type Box, boxAround, boxSize, degrees, dot, scale } from "#protocol/vector";
import { type Axes, axesOf, boxAlong, FACET_MM, FLUSH_MM, SQUARE } from "./blank.ts";
import { Board, type Part, skinOf } from "./board.ts";
import { boxVolume, common, middleOf, sizeAlong, spanning } from "./boxes.ts";
import { adding, blockOf, Misfit, type Step } from "./joint.ts";

/** Two parts that touch, and the volume that both fill. */
export interface Pair {
  parts: [Part, Part];
  overlap: number;
}

/**
 * How two boards lie. Board `a` (number 0) runs up axis 0 into `b` (number 1). Board `b` runs up axis 1, unless it
 * carries on in line with `a`; then axis 1 is their thickness. The seam runs along axis 2.
 */
export interface Meeting {
  axes: Axes;
  a: Board;
  b: Board;
  inLine: boolean;
  /** Where both would have wood if each ran right through the other. In line, it is what they share now. */
  zone: Box;
  /** Whether each board carries on beyond the other, by more than a joint that is left proud does. */
  passes: [boolean, boolean];
  overlap: number;
}

/** Directions that suit both parts, if there are any. A round part suits any that has its axis. */
export function sharedAxes(parts: Part[]): Axes | undefined {
  const own = parts.map(({ mesh }) => axesOf(mesh));
  if (skewOf(own[0], own[1]) <= SQUARE) return own[0];
  return own.find((axes, at) => {
    const { mesh } = parts[1 - at];
    const [tight, turned] = [own[1 - at], axes].map((each) => boxSize(boxAlong(mesh, each)).sort((p, q) => p - q));
    const slack = mesh.surfaces?.some(({ type }) => type === "cone" || type === "other") ? 3 * FACET_MM : FLUSH_MM;
    return tight.every((size, axis) => Math.abs(turned[axis] - size) < slack);
  });
}

/** The angle in radians by which the second axes miss lying along the first. */
function skewOf(first: Axes, second: Axes): number {
  const misses = first.map((axis) => {
    const [least, next] = second.map((other) => Math.abs(dot(axis, other))).sort((p, q) => p - q);
    return Math.asin(Math.hypot(least, next));
  });
  return Math.max(...misses);
}

/** The way from which `own` comes to `other`: where it sticks out farthest, for the other's size that way. */
function approachOf(own: Box, other: Box): { axis: number; sense: number; out: number } {
  const ways = [0, 1, 2].flatMap((axis) => [
    { axis, sense: 1, out: other.min[axis] - own.min[axis] },
    { axis, sense: -1, out: own.max[axis] - other.max[axis] },
  ]);
  const weight = ({ axis, out }: (typeof ways)[number]): number => out / sizeAlong(other, axis);
  return ways.reduce((best, way) => (weight(way) > weight(best) + 1e-9 ? way : best));
}

function axesFor([first, second]: Part[]): { axes: Axes; inLine: boolean } {
  const own = sharedAxes([first, second]);
  if (!own) {
    const angle = rounded(degrees(skewOf(axesOf(first.mesh), axesOf(second.mesh))), 3);
    throw new Misfit(
      () => `${first.label} and ${second.label} are ${angle} degrees out of square. This joint needs square boards.`,
    );
  }
  const [a, b] = [boxAlong(first.mesh, own), boxAlong(second.mesh, own)];
  const [entry, run] = [approachOf(a, b), approachOf(b, a)];
  if (entry.out <= FLUSH_MM || run.out <= FLUSH_MM) {
    const [inner, outer] = entry.out <= FLUSH_MM ? [first, second] : [second, first];
    throw new Misfit(() => `${inner.label} lies wholly within ${outer.label}. Place them as they will be when joined.`);
  }
  const across = [0, 1, 2].filter((axis) => axis !== entry.axis);
  const inLine =
    run.axis === entry.axis || across.every((axis) => sizeAlong(b, entry.axis) > sizeAlong(b, axis) + FLUSH_MM);
  const shared = boxSize(common(a, b));
  const [next, seam] = across.sort((p, q) => (inLine ? shared[p] - shared[q] : p === run.axis ? -1 : 1));
  return { axes: [scale(own[entry.axis], entry.sense), scale(own[next], inLine ? 1 : run.sense), own[seam]], inLine };
}

export function meet({ parts, overlap }: Pair): Meeting {
  const { axes, inLine } = axesFor(parts);
  const [a, b] = parts.map((part) => new Board(part, axes));
  const shared = common(a.box, b.box);
  const zone = inLine
    ? shared
    : spanning(spanning(shared, 0, b.box.min[0], b.box.max[0]), 1, a.box.min[1], a.box.max[1]);
  const both = `${a.label} and ${b.label}`;
  if (sizeAlong(a.box, 0) < Math.min(sizeAlong(a.box, 1), sizeAlong(a.box, 2)) / 2 || sizeAlong(zone, 2) <= FLUSH_MM)
    throw new Misfit(() => `${both} lie side by side. One must run into the other with an end or an edge.`);
  if (sizeAlong(zone, 1) <= FLUSH_MM) throw new Misfit(() => `${both} touch only along a line.`);
  const passes = [a, b].map(({ box }, axis) => {
    const proud = Math.min(sizeAlong(zone, 0), sizeAlong(zone, 1)) / 2;
    return !inLine && box.max[axis] - zone.max[axis] > proud;
  }) as Meeting["passes"];
  return { axes, a, b, inLine, zone, passes, overlap };
}

/** Boards that only touch end to end share a zone of this length, half in each. */
export function lengthened(meeting: Meeting, length: number): Meeting {
  const { a, b, zone, inLine } = meeting;
  if (!inLine || sizeAlong(zone, 0) > FLUSH_MM) return meeting;
  const half = Math.min(length, sizeAlong(a.box, 0), sizeAlong(b.box, 0)) / 2;
  return { ...meeting, zone: spanning(zone, 0, middleOf(zone, 0) - half, middleOf(zone, 0) + half) };
}

/** The box of a board once it has run through the zone. */
export const grown = ({ box }: Board, zone: Box): Box => boxAround([box, zone]);

/**
 * Runs each board through the zone, unless it already fills the part `needed` of it. A board takes only wood that the
 * other has, so a groove or hole that passes through both stays open, and whatever lies in it stays clear.
 */
export function runThrough({ axes, a, b, zone, overlap }: Meeting, needed = [zone, zone]): Step[] {
  return [a, b].flatMap((own, board): Step[] => {
    const other = board ? a : b;
    if (own.fills(needed[board])) return [];
    const step = adding(board, blockOf(axes, own.graft(zone)));
    if (other.fills(zone) || (own.isPlainIn(zone) && other.isPlainIn(zone))) return [step];
    const offered = other.woodIn(zone) - overlap;
    return offered > Math.min(skinOf(zone, FACET_MM), boxVolume(zone) / 100) ? [{ ...step, within: 1 - board }] : [];
  });
}
