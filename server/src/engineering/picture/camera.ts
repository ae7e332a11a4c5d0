import { cross, dot, parallel, unit, type Vec3, X, Z } from "#protocol/vector";

/** From the model towards the eye. */
export const NAMED_VIEWS = {
  iso: [1, -1, 1],
  front: [0, -1, 0],
  back: [0, 1, 0],
  left: [-1, 0, 0],
  right: [1, 0, 0],
  top: [0, 0, 1],
  bottom: [0, 0, -1],
} satisfies Record<string, Vec3>;

export interface Axes {
  right: Vec3;
  up: Vec3;
  toward: Vec3;
}

/** Z is up on the page. Looking along Z, X runs to the right. */
export function axesFrom(from: Vec3): Axes {
  const toward = unit(from);
  const right = parallel(toward, Z, 1e-9) ? X : unit(cross(Z, toward));
  return { right, up: cross(toward, right), toward };
}

/** A parallel projection to pixels: x to the right, y down, and z towards the eye on the same scale. */
export interface Camera extends Axes {
  pixelsPerMm: number;
  /** Where the origin falls. */
  offset: Vec3;
}

export const project = ({ right, up, toward, pixelsPerMm, offset }: Camera, point: Vec3): Vec3 => [
  offset[0] + pixelsPerMm * dot(right, point),
  offset[1] - pixelsPerMm * dot(up, point),
  offset[2] + pixelsPerMm * dot(toward, point),
];

/** `project` for a whole array of x, y, z. */
export function projectAll({ right, up, toward, pixelsPerMm, offset }: Camera, positions: Float64Array): Float64Array {
  const projected = new Float64Array(positions.length);
  for (let i = 0; i < positions.length; i += 3) {
    const x = pixelsPerMm * positions[i];
    const y = pixelsPerMm * positions[i + 1];
    const z = pixelsPerMm * positions[i + 2];
    projected[i] = offset[0] + right[0] * x + right[1] * y + right[2] * z;
    projected[i + 1] = offset[1] - up[0] * x - up[1] * y - up[2] * z;
    projected[i + 2] = offset[2] + toward[0] * x + toward[1] * y + toward[2] * z;
  }
  return projected;
}
