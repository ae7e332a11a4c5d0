import { arcThrough, type Path, pointOnArc } from "#protocol/curves";
import type { Segment } from "#protocol/geometry";
import type { Vec3 } from "#protocol/vector";

/** Where a path's segment starts. */
export const startOf = (path: Path, index: number): Vec3 => (index ? path.segments[index - 1].to : path.start);

export function reversed(path: Path): Path {
  const segments = path.segments.map((segment, i): Segment => {
    const to = startOf(path, i);
    return segment.type === "bezier" ? { ...segment, controls: segment.controls.toReversed(), to } : { ...segment, to };
  });
  return { type: "path", start: startOf(path, segments.length), segments: segments.reverse() };
}

/** The point that lies a share of the way along an arc. */
export function alongArc(from: Vec3, { via, to }: { via: Vec3; to: Vec3 }, share: number): Vec3 {
  const arc = arcThrough(from, via, to);
  return Number.isFinite(arc.radius) ? pointOnArc(arc, from, share * arc.sweep) : via;
}
