import { fromColumns, inverse, mapVector } from "#protocol/matrix";
import {
  add,
  along,
  cross,
  dot,
  norm,
  ORIGIN,
  parallel,
  perpendicular,
  radians,
  scale,
  subtract,
  unit,
  type Vec3,
} from "#protocol/vector";
import { type Facets, SHARP } from "./facets.ts";
import { type Cylinder, coreNear, normalNear, offCore } from "./surfaces.ts";

/** Triangles that lie in one plane. */
export interface Flat {
  triangles: number[];
  area: number;
  normal: Vec3;
  /** Its outer edges, with the flat beyond each. `smooth` is that flat again where the fold is slight. */
  borders: { edge: number; beyond?: Flat; smooth?: Flat }[];
}

const LEAST_FACETS = 3;
const LEAST_ARC = radians(20);

/** The least-squares circle through the points, seen along `axis`. */
function fitAlong(axis: Vec3, points: Vec3[], flat: Flat): Cylinder {
  const u = perpendicular(axis);
  const v = cross(axis, u);
  const middle = scale(points.reduce(add), 1 / points.length);
  const rows = [ORIGIN, ORIGIN, ORIGIN];
  let squares = ORIGIN;
  for (const point of points) {
    const row: Vec3 = [dot(subtract(point, middle), u), dot(subtract(point, middle), v), 1];
    for (let i = 0; i < 3; i++) rows[i] = along(rows[i], row, row[i]);
    squares = along(squares, row, row[0] ** 2 + row[1] ** 2);
  }
  const [x, y, rest] = mapVector(inverse(fromColumns(rows[0], rows[1], rows[2], ORIGIN)), squares);
  const origin = along(along(middle, u, x / 2), v, y / 2);
  const concave = dot(flat.normal, subtract(points[0], origin)) < 0;
  return { type: "cylinder", origin, axis, radius: Math.sqrt(rest + (x * x + y * y) / 4), concave };
}

const runOf = (facets: Facets, edge: number): Vec3 => subtract(...facets.ends(edge));
const pointsOf = (facets: Facets, flats: Flat[]): Vec3[] =>
  flats.flatMap((flat) => flat.borders.map(({ edge }) => facets.point(edge)));

const liesOn = (facets: Facets, surface: Cylinder, point: Vec3): boolean =>
  Math.abs(offCore(surface, point) - surface.radius) < 5 * facets.noise + 1e-4 * surface.radius;

/** One Gauss-Newton step that tilts the axis towards the best fit. */
function tilted(axis: Vec3, points: Vec3[], flat: Flat): Vec3 {
  const NUDGE = 1e-5;
  const misfits = (direction: Vec3): number[] => {
    const surface = fitAlong(unit(direction), points, flat);
    return points.map((point) => offCore(surface, point) - surface.radius);
  };
  const [u, v] = [perpendicular(axis), cross(axis, perpendicular(axis))];
  const now = misfits(axis);
  const [a, b] = [u, v].map((side) => misfits(along(axis, side, NUDGE)).map((value, i) => (value - now[i]) / NUDGE));
  const sum = (p: number[], q: number[]): number => p.reduce((total, value, i) => total + value * q[i], 0);
  const [aa, ab, bb, an, bn] = [sum(a, a), sum(a, b), sum(b, b), sum(a, now), sum(b, now)];
  const determinant = aa * bb - ab * ab;
  return unit(along(along(axis, u, (ab * bn - bb * an) / determinant), v, (ab * an - aa * bn) / determinant));
}

/** The cylinder through a whole curved region whose facets follow no pattern, as in a hole drilled into a tube. */
export function cylinderThrough(facets: Facets, flats: Flat[]): Cylinder | undefined {
  const [first] = flats;
  const turns = flats.map((flat) => scale(cross(first.normal, flat.normal), flat.area));
  const widest = turns.reduce((a, b) => (norm(b) > norm(a) ? b : a));
  let axis = unit(turns.reduce((sum, turn) => along(sum, turn, Math.sign(dot(turn, widest))), ORIGIN));
  if (!flats.every((flat) => Math.abs(dot(flat.normal, axis)) < 0.6)) return undefined;
  const points = pointsOf(facets, flats);
  const some = points.filter((_, i) => i % Math.ceil(points.length / 100) === 0);
  for (let round = 0; round < 6; round++) axis = tilted(axis, some, first);
  const surface = fitAlong(axis, some, first);
  return points.every((point) => liesOn(facets, surface, point)) ? surface : undefined;
}

/** A guess at the axis, and the flats on either side: from two parallel folds, or from the face that caps the end. */
function seedAt(facets: Facets, flat: Flat): { axis: Vec3; strip: Flat[]; capped: boolean } | undefined {
  const folds = flat.borders.flatMap(({ edge, smooth }) => (smooth ? [{ smooth, run: runOf(facets, edge) }] : []));
  if (folds.length < 2 || folds.length > 16) return undefined;
  for (const one of folds) {
    const other = folds.find((each) => each.smooth !== one.smooth && parallel(each.run, one.run, 2e-3));
    if (other) return { axis: unit(one.run), strip: [flat, one.smooth, other.smooth], capped: false };
  }
  const cap = flat.borders.find(({ edge }) => Math.abs(Math.abs(facets.bends[edge]) - Math.PI / 2) < radians(10));
  const strip = [...new Set([flat, ...folds.map((fold) => fold.smooth)])];
  return cap && { axis: facets.normal(facets.beside(cap.edge)), strip, capped: true };
}

function meanFold(facets: Facets, flats: Flat[], axis: Vec3): Vec3 {
  const runs = flats.flatMap((flat) => flat.borders.map(({ edge }) => runOf(facets, edge)));
  const folds = runs.filter((run) => parallel(run, axis, 2e-3));
  return unit(folds.reduce((sum, run) => along(sum, run, dot(run, axis)), scale(axis, 1e-12)));
}

/** A slice of a torus or sphere is nearly a cylinder too, but has slices like itself at its ends. */
function isSlice(facets: Facets, members: Set<Flat>, axis: Vec3): boolean {
  let balance = 0;
  for (const flat of members) {
    for (const { edge, smooth } of flat.borders) {
      if (smooth && members.has(smooth)) continue;
      const alike = smooth && smooth.area > flat.area / 3;
      balance += (alike ? 1.1 : -1) * norm(cross(runOf(facets, edge), axis));
    }
  }
  return balance > 0;
}

function grow(facets: Facets, flat: Flat, taken: Set<Flat>): { surface: Cylinder; members: Set<Flat> } | undefined {
  const seed = seedAt(facets, flat);
  if (!seed || seed.strip.length < LEAST_FACETS) return undefined;
  if (seed.strip.some((each) => taken.has(each) || each.borders.length > 256)) return undefined;
  const members = new Set(seed.strip);
  const fit = (): Cylinder => {
    const axis = seed.capped ? seed.axis : meanFold(facets, [...members], seed.axis);
    return fitAlong(axis, pointsOf(facets, [...members]), flat);
  };
  let surface = fit();
  const lies = (each: Flat): boolean =>
    each.borders.every(({ edge }) => {
      const point = facets.point(edge);
      const near = liesOn(facets, surface, point);
      // A lone triangle may be a sliver that stands askew; a wide flat is a flat, though its corners lie on the circle.
      return (
        near && dot(normalNear(surface, point), each.normal) > (each.triangles.length > 1 ? Math.cos(0.6 * SHARP) : 0.5)
      );
    });
  const gentle = (each: Flat): boolean => dot(each.normal, flat.normal) > Math.cos(SHARP);
  if (!seed.strip.every((each) => lies(each) && gentle(each))) return undefined;
  // Each fit reaches a little further round, so the flats that the last one refused are tried again.
  for (let fitted = 0; fitted < members.size; surface = fit()) {
    fitted = members.size;
    for (const member of members) {
      for (const { beyond } of member.borders) {
        if (beyond && !members.has(beyond) && !taken.has(beyond) && lies(beyond)) members.add(beyond);
      }
    }
  }
  return { surface: { ...surface, origin: coreNear(surface, facets.centroid(flat.triangles[0])) }, members };
}

/** The cylinders that pass through the vertices of runs of flats. */
export function recogniseCylinders(facets: Facets, flats: Flat[]): { surface: Cylinder; members: Set<Flat> }[] {
  const [taken, tried] = [new Set<Flat>(), new Set<Flat>()];
  return flats.flatMap((flat) => {
    const found = tried.has(flat) ? undefined : grow(facets, flat, taken);
    if (!found) return [];
    const members = [...found.members];
    for (const member of members) tried.add(member);
    const turned = members.some((member) => dot(member.normal, flat.normal) < Math.cos(LEAST_ARC / 2));
    if (!turned || isSlice(facets, found.members, found.surface.axis)) return [];
    for (const member of members) taken.add(member);
    return [found];
  });
}
