import {
  along,
  cross,
  dot,
  parallel,
  reject,
  scale,
  subtract,
  unit,
  type Vec2,
  type Vec3,
  X,
  Z,
} from "#protocol/vector";

/** Geometry that cannot be drawn as it was described. The message names the cause. */
export class ShapeError extends Error {
  override name = "ShapeError";
}

/** A plane to draw on. Seen from its normal, u runs right and v up. */
export interface Frame {
  origin: Vec3;
  u: Vec3;
  v: Vec3;
  normal: Vec3;
}

/** Unless told, u is level, so that what is drawn on a wall stands upright. */
export function frameOf(origin: Vec3, towards: Vec3, xAxis?: Vec3): Frame {
  const normal = unit(towards);
  if (xAxis && parallel(xAxis, normal)) throw new ShapeError("x_axis cannot lie along the plane's normal.");
  const u = unit(reject(xAxis ?? (parallel(normal, Z) ? X : cross(Z, normal)), normal));
  return { origin, u, v: cross(normal, u), normal };
}

export const onFrame = ({ origin, u, v }: Frame, [x, y]: Vec2): Vec3 => along(along(origin, u, x), v, y);

export const inFrame = ({ origin, u, v }: Frame, at: Vec3): Vec2 => [
  dot(subtract(at, origin), u),
  dot(subtract(at, origin), v),
];

/** Two numbers are a place on the plane, and three a place in the world. */
export const placeOn = (frame: Frame, at: number[]): Vec3 =>
  at.length === 3 ? (at as Vec3) : onFrame(frame, at as Vec2);

/** The direction, turned if need be to point towards +Z, else +Y, else +X. */
export const upwards = (normal: Vec3): Vec3 =>
  scale(unit(normal), Math.sign(unit(normal).findLast((part) => Math.abs(part) > 1e-9) ?? 1));
