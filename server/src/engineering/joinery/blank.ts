import { cornersOf, type Mesh, spanOf } from "#protocol/mesh";
import {
  areaVector,
  type Box,
  boxSize,
  cross,
  dot,
  norm,
  parallel,
  scale,
  unit,
  type Vec3,
  X,
  Y,
  Z,
} from "#protocol/vector";

/** Three unit directions, square to each other. A point's coordinates are its dot products with them. */
export type Axes = [Vec3, Vec3, Vec3];

/** Ask for meshes this fine. */
export const FACET_MM = 0.01;
/** Faces this close count as flush, and boards as touching. It covers the single precision of a mesh. */
export const FLUSH_MM = 0.002;
/** The sine below which two directions are one. */
export const SQUARE = 2e-5;

/** How many of the largest faces are tried as a board's face, and how many as its edge. */
const [FACES_TRIED, EDGES_TRIED] = [4, 48];

interface Facing {
  normal: Vec3;
  area: number;
  /** The area of the triangle that gave the normal. The largest gives the truest. */
  largest: number;
  triangles: number;
}

/** The directions that the surface faces, either way round, by falling area. Holes are left out. */
function facingsOf(mesh: Mesh): Facing[] {
  const found = new Map<string, Facing>();
  for (let triangle = 0; triangle < mesh.triangles.length / 3; triangle++) {
    const surface = mesh.faceIds && mesh.surfaces?.[mesh.faceIds[triangle]];
    const vector = areaVector(cornersOf(mesh, triangle));
    const area = norm(vector);
    if (!area || (surface?.type === "cylinder" && surface.concave)) continue;
    const normal = unit(surface?.type === "plane" ? surface.normal : vector);
    const steps = normal.map((value) => Math.round(value * 1e4));
    const key = scale(steps as Vec3, Math.sign(steps.find(Boolean) ?? 1)).join();
    const facing = found.get(key) ?? { normal, area: 0, largest: 0, triangles: 0 };
    if (area > facing.largest) Object.assign(facing, { normal, largest: area });
    facing.area += area;
    facing.triangles++;
    found.set(key, facing);
  }
  return [...found.values()].sort((a, b) => b.area - a.area);
}

/** Where the flat faces that are square to `direction` lie along it, to full precision. */
export const flatsAlong = (mesh: Mesh, direction: Vec3): number[] =>
  (mesh.surfaces ?? []).flatMap((surface) =>
    surface.type === "plane" && parallel(surface.normal, direction, SQUARE) ? [dot(surface.origin, direction)] : [],
  );

/** The nearest of `exact` within `reach`, or else the value itself. */
export function snapped(value: number, exact: number[], reach = FLUSH_MM): number {
  const near = exact.filter((each) => Math.abs(each - value) <= reach);
  return near.sort((a, b) => Math.abs(a - value) - Math.abs(b - value))[0] ?? value;
}

/** The farthest that the true surface reaches. Facets fall short of a round, and their corners are rounded. */
function reachOf(mesh: Mesh, direction: Vec3): number {
  const crests = (mesh.surfaces ?? []).flatMap((surface) => {
    const round =
      surface.type === "sphere" || (surface.type === "cylinder" && Math.abs(dot(surface.axis, direction)) < SQUARE);
    return round && !surface.concave ? [dot(surface.origin, direction) + surface.radius] : [];
  });
  const [, high] = spanOf(mesh, direction);
  return snapped(snapped(high, crests, 2 * FACET_MM), flatsAlong(mesh, direction));
}

/** The box around a mesh, in the coordinates of `axes`. */
export const boxAlong = (mesh: Mesh, axes: Axes): Box => ({
  min: axes.map((axis) => -reachOf(mesh, scale(axis, -1))) as Vec3,
  max: axes.map((axis) => reachOf(mesh, axis)) as Vec3,
});

/**
 * A board's own directions. Joints, holes and mitres leave most of its edges square, so its faces decide. Where they
 * do not, as on a turned or tapered leg, the smallest box does.
 */
export function axesOf(mesh: Mesh): Axes {
  const facings = facingsOf(mesh);
  const areaAlong = (axis: Vec3): number =>
    facings.reduce((sum, { normal, area }) => (Math.abs(dot(normal, axis)) > 1 - 1e-8 ? sum + area : sum), 0);
  const framesOn = ({ normal: face }: Facing): Axes[] =>
    facings
      .slice(0, EDGES_TRIED)
      .filter(({ normal }) => !parallel(normal, face, 0.01))
      .map(({ normal }) => unit(cross(face, normal)))
      .map((run) => [run, cross(face, run), face]);
  const rated = (frames: Axes[]) =>
    frames
      .map((axes) => ({ axes, edges: areaAlong(axes[0]) + areaAlong(axes[1]), face: areaAlong(axes[2]) }))
      .sort((a, b) => b.edges + b.face - a.edges - a.face);

  const [squarest] = rated(facings.slice(0, 1).flatMap(framesOn));
  const whole = facings.reduce((sum, { area }) => sum + area, 0);
  if (squarest && squarest.edges > 0.501 * (whole - squarest.face)) return squarest.axes;

  // The ends of a turned leg are small, but take more triangles than any facet of its side.
  const ends = facings.toSorted((a, b) => b.triangles - a.triangles).slice(0, 1);
  const tried = rated([[X, Y, Z], ...[...facings.slice(0, FACES_TRIED), ...ends].flatMap(framesOn)]).map(
    ({ axes }) => ({
      axes,
      volume: axes.map((axis) => spanOf(mesh, axis)).reduce((product, [low, high]) => product * (high - low), 1),
    }),
  );
  return tried.reduce((best, each) => (each.volume < best.volume * (1 - 1e-5) ? each : best)).axes;
}

/** The size of the blank that a part is made from, however it is turned. */
export const blankOf = (mesh: Mesh): Vec3 => boxSize(boxAlong(mesh, axesOf(mesh)));
