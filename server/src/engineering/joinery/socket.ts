import type { Box } from "#protocol/vector";
import { FLUSH_MM } from "./blank.ts";
import { common, OVERSHOOT_MM, opened, sizeAlong, spanning } from "./boxes.ts";
import { adding, blockOf, cutting, Misfit, type Step } from "./joint.ts";
import { grown, type Meeting } from "./meeting.ts";

/** What a tenon and a housed board have in common: the first board's end goes into a socket in the second. */
export interface Socket {
  /** The second board's whole thickness, over the section that the first board's end covers. */
  zone: Box;
  /** The second board's box, once it covers that end. */
  walls: Box;
  /** How far the first board goes in as it lies. */
  drawn: number;
  /** Runs the second board over the end of the first, where it only butts against its side. */
  cover: Step[];
}

export function socketOf(meeting: Meeting, board: number): Socket {
  const { axes, a, b, passes, inLine } = meeting;
  if (passes[0]) {
    const advice = passes[1] ? "Boards that cross take a lap." : "Swap the two ids.";
    throw new Misfit(() => `${a.label} carries on past ${b.label}, so it has no end to go into it. ${advice}`);
  }
  const drawn = a.box.max[0] - b.box.min[0];
  const shared = spanning(common(a.box, b.box), 0, b.box.min[0], b.box.max[0]);
  const covers =
    !inLine &&
    b.box.max[1] < a.box.max[1] - FLUSH_MM &&
    (drawn > sizeAlong(b.box, 0) - FLUSH_MM || sizeAlong(shared, 1) <= FLUSH_MM);
  if (!covers) return { zone: shared, walls: b.box, drawn, cover: [] };
  const { zone } = meeting;
  const missing = spanning(zone, 1, b.box.max[1], zone.max[1]);
  // A hollow in the first board may hold a third.
  const within = a.isPlainIn(missing) ? undefined : 0;
  return { zone, walls: grown(b, zone), drawn, cover: [{ ...adding(board, blockOf(axes, b.graft(missing))), within }] };
}

/** Takes off what the first board has in the zone from `level` on. */
export function cutBack({ axes, a }: Meeting, zone: Box, level: number): Step[] {
  const waste = spanning(zone, 0, level, a.box.max[0] + OVERSHOOT_MM);
  return a.box.max[0] > level + FLUSH_MM && a.enters(waste) ? [cutting(0, blockOf(axes, opened(waste, a.box)))] : [];
}
