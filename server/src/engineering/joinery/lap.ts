import { type Box, dot, parallel } from "#protocol/vector";
import { type Axes, axesOf, boxAlong, FLUSH_MM, SQUARE } from "./blank.ts";
import type { Part } from "./board.ts";
import { common, middleOf, opened, sizeAlong, spanning, widened } from "./boxes.ts";
import { blockOf, cutting, type Joint, Misfit, THINNEST_MM } from "./joint.ts";
import { grown, lengthened, type Meeting, type Pair, runThrough } from "./meeting.ts";

export interface LapOptions {
  /** Of the notch in the second board. */
  depth?: number;
  clearance: number;
}

interface Split {
  depth: number;
  /** The range along the axis that each board loses. */
  notches: [number, number][];
}

/** Shares out the thickness. A board that stands out on one side keeps that side; else the first keeps the upper. */
function split(
  parts: Pick<Part, "label">[],
  [a, b]: Box[],
  axes: Axes,
  axis: number,
  crossing: boolean,
  options: LapOptions,
): Split {
  const shared = common(a, b);
  const [low, high, whole] = [shared.min[axis], shared.max[axis], sizeAlong(shared, axis)];
  const flush = Math.abs(middleOf(a, axis) - middleOf(b, axis)) < FLUSH_MM / 2;
  const upper = flush ? axes[axis][2] > -1e-9 : middleOf(a, axis) > middleOf(b, axis);
  const buried = [a, b].findIndex((box) => box.min[axis] < low - FLUSH_MM && box.max[axis] > high + FLUSH_MM);
  if (crossing && buried >= 0) {
    const by = Math.min(low - [a, b][buried].min[axis], [a, b][buried].max[axis] - high);
    throw new Misfit(
      (length) =>
        `${parts[1 - buried].label} passes through the middle of ${parts[buried].label}, so a lap could not be put together. Move it ${length(by)} to lie flush with a face.`,
    );
  }
  const { depth = whole / 2, clearance } = options;
  const least = THINNEST_MM + clearance / 2;
  if (depth < least || depth > whole - least)
    throw new Misfit(
      (length) =>
        `A lap ${length(depth)} deep does not fit in the ${length(whole)} that the boards share. From ${length(least)} to ${length(whole - least)} fits.`,
    );
  const cheek = upper ? high - depth : low + depth;
  const notches: Split["notches"] = [
    [low, cheek + clearance / 2],
    [cheek - clearance / 2, high],
  ];
  return { depth, notches: upper ? notches : notches.reverse() };
}

/** A half lap of square boards: at a corner, a T or a crossing, or end to end. */
export function squareLap(given: Meeting, options: LapOptions): Joint {
  const meeting = lengthened(given, sizeAlong(given.zone, 2));
  const { axes, a, b, zone, passes, inLine } = meeting;
  const axis = inLine ? 1 : 2;
  const { depth, notches } = split([a, b], [a.box, b.box], axes, axis, passes.every(Boolean), options);
  const cuts = [a, b].map((own, board) => {
    const whole = grown(own, zone);
    const toEnd = inLine ? zone : spanning(zone, board, zone.min[board], whole.max[board]);
    const notch = passes[board] ? widened(zone, [board], options.clearance) : toEnd;
    return cutting(board, blockOf(axes, opened(spanning(notch, axis, ...notches[board]), whole)));
  });
  const place = inLine ? "end" : ["corner", "T", "cross"][passes.filter(Boolean).length];
  return { steps: [...runThrough(meeting), ...cuts], lengths: { depth }, facts: { joint: `${place} lap` } };
}

/** A half lap of boards that overlap in one plane at any angle. Each is notched to the other's outline. */
export function angledLap({ parts, overlap }: Pair, options: LapOptions): Joint {
  const own = parts.map(({ mesh }) => axesOf(mesh));
  const normal = own[0].find((axis) => own[1].some((other) => parallel(axis, other, SQUARE)));
  if (!normal || !overlap) {
    const need = normal ? "overlap where they are to be lapped" : "lie in one plane";
    throw new Misfit(() => `${parts[0].label} and ${parts[1].label} are out of square, and so must ${need}.`);
  }
  const frames = own.map((axes) => [...axes.filter((axis) => Math.abs(dot(axis, normal)) < 0.5), normal] as Axes);
  const boxes = parts.map(({ mesh }, board) => boxAlong(mesh, frames[board]));
  const { depth, notches } = split(parts, boxes, frames[0], 2, true, options);
  const steps = [0, 1].map((board) => {
    const notch = opened(spanning(boxes[board], 2, ...notches[board]), boxes[board]);
    const outline = widened(boxes[1 - board], [0, 1], options.clearance);
    return cutting(board, blockOf(frames[1 - board], spanning(outline, 2, notch.min[2], notch.max[2])));
  });
  return { steps, lengths: { depth }, facts: { joint: "angled lap" } };
}
