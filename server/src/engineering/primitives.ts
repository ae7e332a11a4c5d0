import { polygon } from "#protocol/curves";
import type { Curve } from "#protocol/geometry";
import type { OperationOf } from "#protocol/operations";
import { along, cross, perpendicular, scale, unit, type Vec2, type Vec3, Z } from "#protocol/vector";

export type SolidOperation = OperationOf<"extrude" | "revolve">;

export const circle = (centre: Vec3, normal: Vec3, diameter: number): Curve => ({
  type: "circle",
  centre,
  normal,
  radius: diameter / 2,
});

export function boxSolid([x, y, z]: Vec3, [length, width, height]: Vec3): OperationOf<"extrude"> {
  const corners: Vec3[] = [
    [x, y, z],
    [x + length, y, z],
    [x + length, y + width, z],
    [x, y + width, z],
  ];
  return { op: "extrude", profile: { outer: polygon(corners) }, vector: [0, 0, height] };
}

const revolved = (outer: Curve, origin: Vec3, direction: Vec3): SolidOperation => ({
  op: "revolve",
  profile: { outer },
  axis: { origin, direction },
  angle: 360,
});

/** A turned solid, from the corners of its half section as [radius, distance along the axis]. */
export function turnedSolid(base: Vec3, axis: Vec3, section: Vec2[]): SolidOperation {
  const [up, out] = [unit(axis), perpendicular(axis)];
  return revolved(polygon(section.map(([radius, height]) => along(along(base, out, radius), up, height))), base, up);
}

/** A cylinder, a cone or a frustum. */
export function roundSolid(
  base: Vec3,
  axis: Vec3,
  diameter: number,
  topDiameter: number,
  height: number,
): SolidOperation {
  if (topDiameter === diameter) {
    return { op: "extrude", profile: { outer: circle(base, axis, diameter) }, vector: scale(unit(axis), height) };
  }
  const top: Vec2[] = topDiameter ? [[topDiameter / 2, height]] : [];
  return turnedSolid(base, axis, [[0, 0], [diameter / 2, 0], ...top, [0, height]]);
}

export function sphereSolid(centre: Vec3, diameter: number): SolidOperation {
  const [south, north] = [along(centre, Z, -diameter / 2), along(centre, Z, diameter / 2)];
  const arc = { type: "arc" as const, via: along(centre, perpendicular(Z), diameter / 2), to: north };
  return revolved({ type: "path", start: south, segments: [arc, { type: "line", to: south }] }, centre, Z);
}

export function torusSolid(centre: Vec3, axis: Vec3, diameter: number, tubeDiameter: number): SolidOperation {
  const out = perpendicular(axis);
  return revolved(circle(along(centre, out, diameter / 2), cross(axis, out), tubeDiameter), centre, axis);
}
