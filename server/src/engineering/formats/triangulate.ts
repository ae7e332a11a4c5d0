import earcut from "earcut";
import { areaVector, cross, dot, norm, perpendicular, subtract, unit, type Vec3 } from "#protocol/vector";

const turnAt = (loop: Vec3[], i: number): Vec3 =>
  cross(subtract(loop[i], loop[(i + 3) % 4]), subtract(loop[(i + 1) % 4], loop[i]));

/**
 * Triangles that fill a flat or nearly flat polygon and run the same way round as its outline, as places in the
 * outline followed by the holes.
 */
export function triangulate(outline: Vec3[], holes: Vec3[][] = []): number[] {
  if (holes.length === 0 && outline.length === 4) {
    return dot(turnAt(outline, 1), turnAt(outline, 3)) > 0 ? [0, 1, 2, 0, 2, 3] : [0, 1, 3, 1, 2, 3];
  }
  const normal = areaVector(outline);
  if (norm(normal) === 0) return [];
  const u = perpendicular(normal);
  const v = cross(unit(normal), u);
  const flat = [outline, ...holes].flat().flatMap((point) => [dot(point, u), dot(point, v)]);
  let count = outline.length;
  const starts = holes.map((hole) => {
    count += hole.length;
    return count - hole.length;
  });
  return earcut(flat, starts);
}
