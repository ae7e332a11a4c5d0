import type { Curve } from "#protocol/geometry";
import { along, cross, scale } from "#protocol/vector";
import { type Frame, frameOf } from "./frame.ts";
import { type Drawn, outset } from "./paths.ts";

/** The plane across the start of a path. Looking along the path, u runs left and v up. */
export function across(path: Drawn): Frame {
  const { start, heading } = outset(path);
  return frameOf(start, heading);
}

export interface Coil {
  path: Curve;
  /** Through the axis at the start: u leads away from the axis, and v along it. */
  upright: Frame;
  /** Square to the helix at the start, where a wire's section is round. */
  square: Frame;
}

/** A helix about the frame's normal, which starts on its u axis. */
export function coil(
  { origin, u, v, normal }: Frame,
  diameter: number,
  pitch: number,
  turns: number,
  leftHanded = false,
): Coil {
  const hand = leftHanded ? -1 : 1;
  const start = along(origin, u, diameter / 2);
  return {
    path: { type: "helix", axis: { origin, direction: normal }, start, pitch, turns: hand * turns },
    upright: frameOf(start, cross(u, normal), u),
    square: frameOf(start, along(scale(v, hand * Math.PI * diameter), normal, pitch), u),
  };
}
