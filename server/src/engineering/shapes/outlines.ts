import { endOf, type Path } from "#protocol/curves";
import type { Segment } from "#protocol/geometry";
import { along, distance, radians, scale, type Vec2, type Vec3 } from "#protocol/vector";
import { splineThrough } from "../spline.ts";
import { type Frame, onFrame, placeOn, ShapeError } from "./frame.ts";
import { cornered, type Drawn, SAME_MM, shutPath, withoutRepeats } from "./paths.ts";

/** A figure as a user describes it. Which measures it has depends on its type. */
export interface Outline {
  type: "rectangle" | "circle" | "polygon" | "slot" | "path" | "spline";
  center?: number[];
  width?: number;
  height?: number;
  diameter?: number;
  sides?: number;
  radius?: number;
  angle?: number;
  offset?: number;
  points?: number[][];
  segments?: { to: number[]; via?: number[]; through?: number[][] }[];
  closed?: boolean;
}

/** The frame in which an outline is drawn about [0, 0]. */
export function ownFrame(frame: Frame, { center = [0, 0], angle = 0, offset = 0 }: Omit<Outline, "type">): Frame {
  const [cos, sin] = [Math.cos(radians(angle)), Math.sin(radians(angle))];
  return {
    origin: along(placeOn(frame, center), frame.normal, offset),
    u: along(scale(frame.u, cos), frame.v, sin),
    v: along(scale(frame.v, cos), frame.u, -sin),
    normal: frame.normal,
  };
}

function throughPoints(frame: Frame, { type, points = [], segments = [], radius }: Outline, closed: boolean): Path {
  const at = (place: number[]): Vec3 => placeOn(frame, place);
  const given = withoutRepeats(points.map(at));
  if (!segments.length) {
    const returns = given.length > 1 && distance(given[0], given[given.length - 1]) <= SAME_MM;
    const corners = returns ? given.slice(0, -1) : given;
    const ring = closed || returns;
    if (corners.length < (ring ? 3 : 2))
      throw new ShapeError(`${ring ? "A closed" : "An open"} ${type} needs ${ring ? 3 : 2} different points.`);
    return type === "spline" ? splineThrough(corners, ring) : cornered(corners, ring, radius);
  }
  if (radius) throw new ShapeError("radius rounds a path of points only. In segments, draw each arc with via.");
  const path = cornered(given, false);
  for (const { to, via, through } of segments) {
    if (via && through) throw new ShapeError("A segment is an arc (via) or a spline (through), not both.");
    const from = path.segments.length ? endOf(path) : path.start;
    const run = withoutRepeats([from, ...(through ?? []).map(at), at(to)]);
    const next: Segment[] = via
      ? [{ type: "arc", via: at(via), to: at(to) }]
      : (run.length > 2 ? splineThrough : cornered)(run, false).segments;
    for (const segment of next) path.segments.push(segment);
  }
  if (!path.segments.length) throw new ShapeError("The path has no length.");
  return closed || distance(path.start, endOf(path)) <= SAME_MM ? shutPath(path) : path;
}

/** `closing` is for where only a closed curve will do: a path or spline then returns to its start. */
export function curveFor(plane: Frame, outline: Outline, closing: boolean): Drawn {
  const frame = ownFrame(plane, outline);
  const { type, width = 0, height = 0, diameter = 0, sides = 0 } = outline;
  const ring = (corners: Vec2[], radius = outline.radius): Path =>
    shutPath(
      cornered(
        corners.map((at) => onFrame(frame, at)),
        true,
        radius,
      ),
    );
  if (type === "path" || type === "spline") return throughPoints(frame, outline, outline.closed ?? closing);
  if (type === "circle" || (type === "slot" && width === height)) {
    return { type: "circle", centre: frame.origin, normal: frame.normal, radius: (diameter || width) / 2 };
  }
  if (type === "polygon") {
    const turns = Array.from({ length: sides }, (_, i) => ((2 * i + 1) / sides - 0.5) * Math.PI);
    const reach = diameter ? diameter / 2 : width / 2 / Math.cos(Math.PI / sides);
    return ring(turns.map((turn) => [reach * Math.cos(turn), reach * Math.sin(turn)]));
  }
  const [x, y] = [width / 2, height / 2];
  if (type === "rectangle")
    return ring([
      [-x, -y],
      [x, -y],
      [x, y],
      [-x, y],
    ]);
  // A slot lies along its longer side.
  const [r, half] = [Math.min(x, y), Math.abs(x - y)];
  const at = (a: number, b: number): Vec3 => onFrame(frame, x > y ? [a, b] : [-b, a]);
  const halves = [1, -1].flatMap((side): Segment[] => [
    { type: "line", to: at(side * half, -side * r) },
    { type: "arc", via: at(side * (half + r), 0), to: at(side * half, side * r) },
  ]);
  return { type: "path", start: at(-half, -r), segments: halves };
}
