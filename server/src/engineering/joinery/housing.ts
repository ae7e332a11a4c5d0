import { type Box, boxSize, dot, parallel } from "#protocol/vector";
import { FLUSH_MM, SQUARE } from "./blank.ts";
import { common, opened, sizeAlong, spanning, widened } from "./boxes.ts";
import { adding, blockOf, cutting, type Joint, Misfit, type Step, THINNEST_MM } from "./joint.ts";
import { angledLap, squareLap } from "./lap.ts";
import { type Meeting, meet, type Pair, sharedAxes } from "./meeting.ts";
import { cutBack, type Socket, socketOf } from "./socket.ts";

export const HOUSED_TYPES = ["lap", "dado", "groove", "rabbet"] as const;

export interface HousedOptions {
  type?: (typeof HOUSED_TYPES)[number];
  depth?: number;
  clearance: number;
}

interface Housing extends Socket {
  meeting: Meeting;
  /** Its number among the joint's boards. */
  board: number;
  kind: string;
  depth: number;
  /** The part of the housed board that ends up inside it. */
  tongue: Box;
}

/** A rabbet is open to an edge, a groove runs along its board, and a dado runs across. */
function kindOf(slot: Box, walls: Box): string {
  const [narrow, long] = sizeAlong(slot, 1) <= sizeAlong(slot, 2) ? [1, 2] : [2, 1];
  if (slot.min[narrow] < walls.min[narrow] + FLUSH_MM || slot.max[narrow] > walls.max[narrow] - FLUSH_MM)
    return "rabbet";
  return sizeAlong(walls, long) > sizeAlong(walls, narrow) ? "groove" : "dado";
}

function housingOf(meeting: Meeting, board: number, options: HousedOptions): Housing {
  const { a, b } = meeting;
  const socket = socketOf(meeting, board);
  const { zone, walls, drawn } = socket;
  const [whole, mouth] = [sizeAlong(zone, 0), zone.min[0]];
  if (drawn > whole + FLUSH_MM)
    throw new Misfit(
      (length) =>
        `${a.label} stands ${length(drawn - whole)} out of the far side of ${b.label}. End it within that board, or use create_mortise_tenon.`,
    );
  const end = a.endFrom(mouth);
  const slot = common(spanning(end, 0, mouth, zone.max[0]), zone);
  const kind = kindOf(slot, walls);
  const stock = Math.min(...boxSize(walls));
  const usual = Math.min(whole / (kind === "rabbet" ? 2 : 3), whole > stock + FLUSH_MM ? stock / 2 : Infinity);
  const depth = options.depth ?? (drawn > FLUSH_MM && drawn < whole - FLUSH_MM ? drawn : usual);
  if (depth > whole - THINNEST_MM)
    throw new Misfit(
      (length) =>
        `A ${kind} ${length(depth)} deep would cut through ${b.label}. At most ${length(whole - THINNEST_MM)} fits, and ${length(usual)} is usual.`,
    );
  const tongue = spanning(slot, 0, mouth, mouth + depth);
  if (!socket.cover.length && !b.enters(tongue))
    throw new Misfit(() => `${b.label} has no wood where the ${kind} would go: it is cut there already.`);
  return { ...socket, meeting, board, kind, depth, tongue };
}

/** The tongue with its ends where the other housings put the board's edges, so that the corners come out square. */
function tongueAmong({ meeting, tongue }: Housing, all: Housing[]): Box {
  let box = tongue;
  for (const other of all) {
    for (const axis of [1, 2]) {
      const sense = Math.round(dot(other.meeting.axes[0], meeting.axes[axis]));
      const [reached, edge] = [other.tongue.min[0] - FLUSH_MM, other.tongue.max[0]];
      if (sense > 0 && tongue.max[axis] >= reached) box = spanning(box, axis, box.min[axis], edge);
      if (sense < 0 && -tongue.min[axis] >= reached) box = spanning(box, axis, -edge, box.max[axis]);
    }
  }
  return box;
}

function stepsFor(housing: Housing, all: Housing[], clearance: number): { trims: Step[]; rest: Step[] } {
  const { meeting, board, zone, walls, drawn, depth, cover } = housing;
  const { axes, a, b } = meeting;
  const tongue = tongueAmong(housing, all);
  const added = spanning(tongue, 0, a.box.max[0], tongue.max[0]);
  // A hollow in a lone housing may hold a third board, such as a tail in its socket.
  const within = all.length === 1 && !cover.length && !b.fills(added) ? board : undefined;
  const reach = drawn < depth - FLUSH_MM ? [{ ...adding(0, blockOf(axes, a.graft(added))), within }] : [];
  const slot = opened(widened(tongue, [1, 2], clearance), walls);
  return {
    trims: cutBack(meeting, zone, tongue.max[0]),
    rest: [...cover, ...reach, cutting(board, blockOf(axes, slot))],
  };
}

/** Boards lap where they cross, or where one's end meets the other in its plane and they are of like thickness. */
function laps({ a, b, zone, passes, inLine }: Meeting): boolean {
  const axis = inLine ? 1 : 2;
  const flat = [a, b].every(({ box }) => sizeAlong(box, axis) < Math.min(...boxSize(box)) + FLUSH_MM);
  if (passes[0]) return passes[1] || flat;
  const endOn = sizeAlong(a.box, 0) > Math.max(...boxSize(a.box)) - FLUSH_MM;
  const rail = inLine || sizeAlong(a.box, 1) <= 3 * sizeAlong(zone, 0);
  return flat && endOn && rail && sizeAlong(a.box, axis) >= sizeAlong(b.box, axis) / 2 - FLUSH_MM;
}

/** Lets board 0 into boards 1, 2 and so on. Each pair is that board and one housing. */
export function housedJoint(pairs: Pair[], options: HousedOptions): Joint {
  const { type, clearance } = options;
  if (type === "lap" && pairs.length > 1) throw new Misfit(() => "A lap joins two boards. Give one housing.");
  const mayLap = pairs.length === 1 && (type ?? "lap") === "lap";
  if (mayLap && !sharedAxes(pairs[0].parts)) return angledLap(pairs[0], options);
  const meetings = pairs.map(meet);
  if (mayLap && (type || laps(meetings[0]))) return squareLap(meetings[0], options);

  const housings = meetings.map((meeting, at) => housingOf(meeting, at + 1, options));
  const covering = housings.filter(({ cover }) => cover.length).map(({ meeting }) => meeting);
  if (covering.some(({ axes }) => !parallel(axes[0], covering[0].axes[0], SQUARE))) {
    throw new Misfit(
      () =>
        `${meetings[0].a.label} lies on the edges of its housings, which would all claim its corners. Move it between them, or give one housing at a time.`,
    );
  }
  const steps = housings.map((housing) => stepsFor(housing, housings, clearance));
  const depths = housings.map(({ depth }) => depth);
  return {
    steps: [...steps.flatMap(({ trims }) => trims), ...steps.flatMap(({ rest }) => rest)],
    lengths: { depth: depths.every((depth) => Math.abs(depth - depths[0]) < FLUSH_MM) ? depths[0] : depths },
    facts: { joint: [...new Set(housings.map(({ kind }) => kind))].join(" and ") },
  };
}
