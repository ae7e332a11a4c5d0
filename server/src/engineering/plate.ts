import type { Naming, Operation } from "#protocol/operations";
import { add, type Vec2, type Vec3, Z } from "#protocol/vector";
import { boxSolid, circle, roundSolid } from "./primitives.ts";

export interface Hole {
  /** From the plate's centre. */
  at: Vec2;
  diameter: number;
}

export interface Plate {
  centre: Vec3;
  length: number;
  width: number;
  thickness: number;
  holes: Hole[];
}

const TOUCHING_MM = 1e-4;

export const holeOffPlate = ({ length, width, holes }: Plate): Hole | undefined =>
  holes.find(
    ({ at: [x, y], diameter }) =>
      Math.min(length / 2 - Math.abs(x), width / 2 - Math.abs(y)) < diameter / 2 + TOUCHING_MM,
  );

function touchingOthers(holes: Hole[]): Set<Hole> {
  const byLeft = holes.toSorted((a, b) => a.at[0] - a.diameter / 2 - (b.at[0] - b.diameter / 2));
  const touching = new Set<Hole>();
  byLeft.forEach((hole, index) => {
    for (let next = index + 1; next < byLeft.length; next++) {
      const other = byLeft[next];
      const [dx, dy] = [other.at[0] - hole.at[0], other.at[1] - hole.at[1]];
      const reach = (hole.diameter + other.diameter) / 2 + TOUCHING_MM;
      if (dx > reach) break;
      if (Math.hypot(dx, dy) <= reach) touching.add(hole).add(other);
    }
  });
  return touching;
}

/** Holes that stand apart go into the profile, which needs no boolean at all. Any others are cut in one. */
export function plateOperations(
  { centre, length, width, thickness, holes }: Plate,
  naming: Naming,
  as: string,
): Operation[] {
  const underside = ({ at }: Hole): Vec3 => add(centre, [...at, -thickness / 2]);
  const touching = touchingOthers(holes);
  const blank = boxSolid(add(centre, [-length / 2, -width / 2, -thickness / 2]), [length, width, thickness]);
  const apart = holes.filter((hole) => !touching.has(hole)).map((hole) => circle(underside(hole), Z, hole.diameter));
  const plate: Operation = { ...blank, as, naming, profile: { ...blank.profile, holes: apart } };
  if (!touching.size) return [plate];
  const drills = `${as} drills`;
  return [
    plate,
    ...[...touching].map((hole) => ({
      ...roundSolid(underside(hole), Z, hole.diameter, hole.diameter, thickness),
      as: drills,
    })),
    { op: "boolean", operation: "difference", target: { result: as }, tools: [{ result: drills }] },
  ];
}
