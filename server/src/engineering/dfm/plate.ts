import { type Arc, arcThrough, pointOnArc } from "#protocol/curves";
import type { Entity } from "#protocol/entities";
import type { Curve, Profile } from "#protocol/geometry";
import type { Flat } from "#protocol/kernel";
import type { Mesh } from "#protocol/mesh";
import type { Surface } from "#protocol/shapes";
import {
  along,
  areaVector,
  cross,
  distance,
  dot,
  perpendicular,
  scale,
  subtract,
  unit,
  type Vec3,
} from "#protocol/vector";
import { loopsOf } from "../flat.ts";
import { triangulate } from "../formats/triangulate.ts";
import { type Disc, standingClear } from "./crowding.ts";
import type { Bore } from "./holes.ts";
import type { RuleSet } from "./rules.ts";
import { coreNear, type Plane } from "./surfaces.ts";

/** A line or an arc of a profile. `points` leave out its end. */
interface Side {
  points: Vec3[];
  length: number;
  arc?: Arc;
}

const LEAST_FACES = 40;
const MAX_STEP = Math.PI / 6;

/** Whether a solid has many faces, and just the edges of a profile that was extruded: three for each side. */
export const mayBePlate = ({ faces = 0, edges }: Entity): boolean => faces >= LEAST_FACES && edges === 3 * (faces - 2);

function arcSide(arc: Arc, from: Vec3, tolerance: number): Side {
  const step = Math.min(MAX_STEP, 2 * Math.acos(Math.max(0, 1 - tolerance / arc.radius)));
  const count = Math.max(2, Math.ceil(arc.sweep / step - 1e-9));
  const points = Array.from({ length: count }, (_, i) => pointOnArc(arc, from, (arc.sweep * i) / count));
  return { points, length: arc.sweep * arc.radius, arc };
}

function sidesOf(curve: Curve, index: number, tolerance: number): Side[] | undefined {
  if (curve.type === "circle") {
    // Each circle starts at another angle, which keeps the vertices of a grid of holes out of line.
    const start = pointOnArc(curve, along(curve.centre, perpendicular(curve.normal), curve.radius), index + 1);
    return [arcSide({ ...curve, sweep: 2 * Math.PI }, start, tolerance)];
  }
  if (curve.type !== "path" || curve.segments.some((segment) => segment.type === "bezier")) return undefined;
  return curve.segments.map((segment, i) => {
    const from = i ? curve.segments[i - 1].to : curve.start;
    if (segment.type === "arc") return arcSide(arcThrough(from, segment.via, segment.to), from, tolerance);
    return { points: [from], length: distance(from, segment.to) };
  });
}

/** That of the polygon of the corners, with the segment of a circle that each arc adds or takes away. */
function areaInside(sides: Side[], normal: Vec3): number {
  const segments = sides.map(({ arc }) =>
    arc ? (Math.sign(dot(arc.normal, normal)) * arc.radius ** 2 * (arc.sweep - Math.sin(arc.sweep))) / 2 : 0,
  );
  const polygon = dot(areaVector(sides.map((side) => side.points[0])), normal);
  return Math.abs(segments.reduce((sum, segment) => sum + segment, polygon));
}

const ringOf = (sides: Side[]): Vec3[] => sides.flatMap((side) => side.points);
const lengthOf = (loops: Side[][]): number => loops.flat().reduce((sum, side) => sum + side.length, 0);

/** The same for two profiles that lie one straight above the other. */
function shadowOf(profile: Profile, plane: Plane): string {
  const name = (point: Vec3): string =>
    coreNear(plane, point)
      .map((value) => Math.round(value * 1e4 + 0.123))
      .join();
  const marks = loopsOf(profile).flatMap((curve) => {
    if (curve.type === "circle") return [`${name(curve.centre)} ${curve.radius.toFixed(4)}`];
    if (curve.type !== "path") return [];
    return curve.segments.flatMap((segment) => [name(segment.to), segment.type === "arc" ? name(segment.via) : ""]);
  });
  return marks.sort().join(";");
}

function extruded(loops: Side[][], top: Plane, bottom: Plane): Mesh | undefined {
  const rings = loops.map(ringOf);
  const points = rings.flat();
  const count = points.length;
  const sense = (ring: Vec3[]): number => Math.sign(dot(areaVector(ring), top.normal));
  const cap = triangulate(rings[0], rings.slice(1));
  if (cap.length !== 3 * (count + 2 * rings.length - 4)) return undefined;
  const surfaces: Surface[] = [top, bottom];
  const [triangles, faceIds]: number[][] = [[], []];
  const add = (face: number, turn: number, a: number, b: number, c: number): void => {
    triangles.push(a, turn > 0 ? b : c, turn > 0 ? c : b);
    faceIds.push(face);
  };
  const upward = sense(rings[0]);
  for (let i = 0; i < cap.length; i += 3) {
    add(0, upward, cap[i], cap[i + 1], cap[i + 2]);
    add(1, -upward, count + cap[i], count + cap[i + 1], count + cap[i + 2]);
  }
  let from = 0;
  loops.forEach((sides, loop) => {
    const first = from;
    const next = (vertex: number): number => first + ((vertex + 1 - first) % rings[loop].length);
    const turn = (loop ? -1 : 1) * sense(rings[loop]);
    for (const { points: own, arc } of sides) {
      const normal = scale(unit(cross(subtract(points[next(from)], own[0]), top.normal)), turn);
      const face = surfaces.length;
      if (arc) {
        const concave = dot(normal, subtract(own[0], arc.centre)) < 0;
        surfaces.push({ type: "cylinder", origin: arc.centre, axis: top.normal, radius: arc.radius, concave });
      } else surfaces.push({ type: "plane", origin: own[0], normal });
      for (const end = from + own.length; from < end; from++) {
        add(face, turn, from, count + from, count + next(from));
        add(face, turn, from, count + next(from), next(from));
      }
    }
  });
  const positions = new Float64Array(6 * count);
  points.forEach((point, i) => {
    positions.set(point, 3 * i);
    positions.set(coreNear(bottom, point), 3 * (count + i));
  });
  return { positions, triangles: Uint32Array.from(triangles), faceIds: Uint32Array.from(faceIds), surfaces };
}

/**
 * The mesh of a plate, from its flat faces: the kernel's mesher is slow on a face with hundreds of holes. Undefined
 * unless two faces have the same profile, and the solid has the volume and area of that profile extruded. Holes that
 * stand clear of all else are listed apart, and left out of the mesh.
 */
export function plateMesh(
  { volume = 0, area = 0 }: Entity,
  faces: Flat[],
  tolerance: number,
  set: RuleSet,
): (Mesh & { clear: Bore[] }) | undefined {
  const size = ({ profile }: Flat): number =>
    (profile ? loopsOf(profile) : []).reduce(
      (sum, curve) => sum + (curve.type === "path" ? curve.segments.length : 1),
      0,
    );
  const [upper, lower] = faces.toSorted((a, b) => size(b) - size(a));
  if (!upper?.profile || !lower?.profile) return undefined;
  const [top, bottom] = [upper.surface, lower.surface];
  if (top.type !== "plane" || bottom.type !== "plane" || dot(top.normal, bottom.normal) > 1e-14 - 1) return undefined;
  const loops = loopsOf(upper.profile).map((curve, index) => sidesOf(curve, index, tolerance));
  if (!loops.every((sides) => sides !== undefined)) return undefined;
  const thickness = dot(subtract(top.origin, bottom.origin), top.normal);
  const [outline, ...holes] = loops.map((sides) => areaInside(sides, top.normal));
  const cap = holes.reduce((rest, hole) => rest - hole, outline);
  const same = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-8 * b;
  if (!same(cap * thickness, volume) || !same(2 * cap + lengthOf(loops) * thickness, area)) return undefined;
  if (shadowOf(upper.profile, top) !== shadowOf(lower.profile, top)) return undefined;

  const discs = new Map(
    loops.slice(1).flatMap((sides) => (sides.length === 1 && sides[0].arc ? [[sides[0].arc, sides] as const] : [])),
  );
  const round = new Set(discs.values());
  const others = loops.filter((sides) => !round.has(sides));
  // Stock lies on its largest face, so a tall extrusion's thickness is not its height.
  const liesFlat = cap > thickness * lengthOf(others);
  const sag = others.flat().some((side) => side.arc) ? tolerance : 0;
  const clear = liesFlat ? standingClear([...discs.keys()], others.map(ringOf), sag, set, thickness) : [];
  for (const disc of clear) discs.delete(disc);
  const mesh = extruded([...others, ...discs.values()], top, bottom);
  const boreOf = ({ centre, radius }: Disc): Bore => ({
    diameter: 2 * radius,
    depth: thickness,
    at: along(centre, top.normal, -thickness / 2),
  });
  return mesh && { ...mesh, clear: clear.map(boreOf) };
}
