import { polygon } from "#protocol/curves";
import type { Operation } from "#protocol/operations";
import { along, perpendicular, unit, type Vec3 } from "#protocol/vector";

export interface Thread {
  /** On the axis, at the mouth of the hole or the tip of the rod. */
  origin: Vec3;
  /** Into the material. */
  axis: Vec3;
  majorDiameter: number;
  pitch: number;
  /** Nothing is cut beyond this. For a thread that runs right through, add one pitch. */
  length: number;
  internal: boolean;
  leftHanded?: boolean;
  /** The `as` label of the cutter. */
  label: string;
}

/**
 * The cutter for the groove of an ISO 68-1 or Unified basic profile, to subtract from a rod of the major diameter or
 * from a hole no smaller than the minor diameter. It starts up to one pitch before `origin`.
 */
export function threadCutter(thread: Thread): Operation[] {
  const { origin, majorDiameter, pitch, length, internal, leftHanded, label } = thread;
  const [axis, spoke] = [unit(thread.axis), perpendicular(thread.axis)];
  const height = (Math.sqrt(3) / 2) * pitch;
  // Depths below the major radius are in sixteenths of the sharp V's height, and widths in sixteenths of the pitch.
  // The open side of the groove stands clear of the blank's own surface.
  const [root, mouth] = internal
    ? [
        { depth: 0, width: 2 },
        { depth: 12, width: 14 },
      ]
    : [
        { depth: 10, width: 4 },
        { depth: -1, width: 15 },
      ];
  const base = along(origin, axis, -pitch / 2);
  const corner = ({ depth, width }: typeof root, side: number): Vec3 =>
    along(along(base, spoke, majorDiameter / 2 - (depth * height) / 16), axis, (side * width * pitch) / 32);
  const outer = polygon([corner(root, -1), corner(root, 1), corner(mouth, 1), corner(mouth, -1)]);
  const turns = ((leftHanded ? -1 : 1) * length) / pitch;
  const path = { type: "helix", axis: { origin, direction: axis }, start: corner(root, 0), pitch, turns } as const;
  return [{ op: "sweep", as: label, profile: { outer }, path, helical: true }];
}
