import { type Box, boxSize, type Vec3 } from "#protocol/vector";
import { FLUSH_MM } from "./blank.ts";

/** How far a cutter passes beyond a face, so that no host has to cut along one. */
export const OVERSHOOT_MM = 0.2;

export const sizeAlong = (box: Box, axis: number): number => box.max[axis] - box.min[axis];
export const middleOf = (box: Box, axis: number): number => (box.min[axis] + box.max[axis]) / 2;
export const boxVolume = (box: Box): number => boxSize(box).reduce((product, size) => product * Math.max(0, size), 1);

/** The box with another range along one axis. */
export const spanning = (box: Box, axis: number, low: number, high: number): Box => ({
  min: box.min.with(axis, low) as Vec3,
  max: box.max.with(axis, high) as Vec3,
});

export const widened = (box: Box, axes: number[], by: number): Box =>
  axes.reduce((sofar, axis) => spanning(sofar, axis, box.min[axis] - by, box.max[axis] + by), box);

/** What two boxes share. Along an axis where they are apart, `min` exceeds `max`. */
export const common = (a: Box, b: Box): Box => ({
  min: a.min.map((low, axis) => Math.max(low, b.min[axis])) as Vec3,
  max: a.max.map((high, axis) => Math.min(high, b.max[axis])) as Vec3,
});

/** A cutter that passes out of `board` wherever it reaches the board's outside. */
export const opened = (cutter: Box, board: Box): Box => ({
  min: cutter.min.map((low, axis) => (low < board.min[axis] + FLUSH_MM ? board.min[axis] - OVERSHOOT_MM : low)) as Vec3,
  max: cutter.max.map((high, axis) =>
    high > board.max[axis] - FLUSH_MM ? board.max[axis] + OVERSHOOT_MM : high,
  ) as Vec3,
});
