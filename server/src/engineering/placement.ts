import { type Box, boxCentre, type Vec3 } from "#protocol/vector";

export const ANCHORS = ["min", "center", "base", "max"] as const;

/** `base` is the centre of the underside. */
export function anchorOf(box: Box, anchor: (typeof ANCHORS)[number]): Vec3 {
  const [x, y, z] = boxCentre(box);
  return { min: box.min, max: box.max, center: [x, y, z] as Vec3, base: [x, y, box.min[2]] as Vec3 }[anchor];
}

export const ALIGNMENTS = ["min", "center", "max", "before", "after"] as const;
export type Alignment = (typeof ALIGNMENTS)[number];

/** The move that sets `own` flush with `other`, or `gap` before or after it, along each axis that has an alignment. */
export function alignment(own: Box, other: Box, perAxis: (Alignment | undefined)[], gap: number): Vec3 {
  return perAxis.map((how, axis) => {
    const moves = {
      min: other.min[axis] - own.min[axis],
      center: boxCentre(other)[axis] - boxCentre(own)[axis],
      max: other.max[axis] - own.max[axis],
      before: other.min[axis] - gap - own.max[axis],
      after: other.max[axis] + gap - own.min[axis],
    };
    return how ? moves[how] : 0;
  }) as Vec3;
}
