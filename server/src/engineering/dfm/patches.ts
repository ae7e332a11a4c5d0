import type { Surface } from "#protocol/shapes";
import { along, dot, ORIGIN, radians, subtract, unit } from "#protocol/vector";
import { cylinderThrough, type Flat, recogniseCylinders } from "./cylinders.ts";
import { type Facets, flood, SHARP } from "./facets.ts";
import { coaxial, coreNear, SAME_PLACE_MM } from "./surfaces.ts";

/** Connected triangles of one surface. A face that the host split in two is one patch. */
export interface Region {
  surface: Surface;
  triangles: number[];
}

/** True planes are read as the facets of a circle only where it has 24 of them or more. */
const SMOOTH_BETWEEN_PLANES = radians(15.5);
/** Fewer flats than this are planes that meet at shallow angles, and no curved surface. */
const LEAST_CURVED_FLATS = 6;

const ELSEWHERE = 2 ** 30;
/** One array of labels serves every face of a mesh, which keeps the work linear. */
const scratch = new WeakMap<Facets, Int32Array>();

const sameCylinder = (a: Surface, b: Surface): boolean =>
  a.type === "cylinder" &&
  b.type === "cylinder" &&
  a.concave === b.concave &&
  Math.abs(a.radius - b.radius) < SAME_PLACE_MM &&
  coaxial(a, b);

function flatsOf(facets: Facets, loose: number[], surfaceOf: (triangle: number) => Surface | undefined): Flat[] {
  const labels = scratch.get(facets) ?? new Int32Array(facets.count).fill(ELSEWHERE);
  scratch.set(facets, labels);
  for (const triangle of loose) labels[triangle] = -1;
  const flats: Flat[] = [];
  for (const seed of loose.sort((a, b) => facets.areas[b] - facets.areas[a])) {
    if (labels[seed] >= 0) continue;
    const [origin, normal, surface] = [facets.point(3 * seed), facets.normal(seed), surfaceOf(seed)];
    const level = (corner: number): boolean =>
      Math.abs(dot(subtract(facets.point(corner), origin), normal)) < 5 * facets.noise;
    const triangles = flood(facets, labels, flats.length, seed, (other, edge) => {
      if (surface?.type === "plane" && surfaceOf(other) === surface) return true;
      return Math.abs(facets.bends[edge]) < 0.01 && level(3 * other) && level(3 * other + 1) && level(3 * other + 2);
    });
    const area = triangles.reduce((sum, triangle) => sum + facets.areas[triangle], 0);
    flats.push({ triangles, area, normal, borders: [] });
  }
  const limit = facets.mesh.surfaces ? SMOOTH_BETWEEN_PLANES : SHARP;
  flats.forEach((flat, label) => {
    for (const triangle of flat.triangles) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const beyond = labels[facets.beside(edge)];
        if (beyond === label) continue;
        flat.borders.push({
          edge,
          beyond: flats[beyond],
          smooth: Math.abs(facets.bends[edge]) < limit ? flats[beyond] : undefined,
        });
      }
    }
  });
  for (const triangle of loose) labels[triangle] = ELSEWHERE;
  return flats;
}

function planeOf(facets: Facets, { triangles }: Flat, given?: Surface): Region {
  const origin = facets.centroid(triangles[0]);
  if (given?.type === "plane") return { surface: { ...given, origin: coreNear(given, origin) }, triangles };
  const sum = triangles.reduce((all, each) => along(all, facets.normal(each), facets.areas[each] + 1e-30), ORIGIN);
  return { surface: { type: "plane", origin, normal: unit(sum) }, triangles };
}

/** Sorts bare facets into cylinders, planes and the curved regions that remain. */
function recognise(facets: Facets, loose: number[], surfaceOf: (triangle: number) => Surface | undefined): Region[] {
  const flats = flatsOf(facets, loose, surfaceOf);
  const cylinders = recogniseCylinders(facets, flats);
  const regions: Region[] = cylinders.map(({ surface, members }) => ({
    surface,
    triangles: [...members].flatMap((flat) => flat.triangles),
  }));
  const left = new Set(flats);
  for (const { members } of cylinders) for (const flat of members) left.delete(flat);
  const dwarfs = (flat: Flat): boolean =>
    flat.borders.every(
      ({ smooth }) => !smooth || !left.has(smooth) || (flat.triangles.length > 1 && flat.area > 3 * smooth.area),
    );
  const planes = [...left].filter(dwarfs);
  for (const flat of planes) left.delete(flat);
  for (const seed of left) {
    const group = [seed];
    left.delete(seed);
    for (const flat of group)
      for (const { smooth } of flat.borders) if (smooth && left.delete(smooth)) group.push(smooth);
    if (group.length < LEAST_CURVED_FLATS) planes.push(...group);
    else
      regions.push({
        surface: cylinderThrough(facets, group) ?? { type: "other" },
        triangles: group.flatMap((flat) => flat.triangles),
      });
  }
  return [...regions, ...planes.map((flat) => planeOf(facets, flat, surfaceOf(flat.triangles[0])))];
}

/** Some programs store planes and cylinders as splines. */
function unmasked(facets: Facets, region: Region): Region {
  if (region.surface.type !== "other" || region.triangles.length > 2000) return region;
  const found = recognise(facets, [...region.triangles], () => undefined);
  return found.length === 1 ? found[0] : region;
}

export function regionsOf(facets: Facets): Region[] {
  const { faceIds, surfaces } = facets.mesh;
  const surfaceOf = (triangle: number): Surface | undefined => faceIds && surfaces?.[faceIds[triangle]];
  const labels = new Int32Array(facets.count).fill(-1);
  const regions: Region[] = [];
  const loose: number[] = [];
  for (let seed = 0; seed < facets.count; seed++) {
    const surface = surfaceOf(seed);
    if (!faceIds || !surface || surface.type === "plane") loose.push(seed);
    else if (labels[seed] < 0) {
      const triangles = flood(facets, labels, regions.length, seed, (other) => {
        return faceIds[other] === faceIds[seed] || sameCylinder(surface, surfaceOf(other) ?? surface);
      });
      const own = surface.type === "cylinder" && { ...surface, origin: coreNear(surface, facets.centroid(seed)) };
      regions.push(unmasked(facets, { surface: own || surface, triangles }));
    }
  }
  return [...regions, ...recognise(facets, loose, surfaceOf)];
}
