import { along, cross, dot, perpendicular, radians, type Vec3 } from "#protocol/vector";
import type { Patch, Solid } from "./solid.ts";
import { type Cylinder, coaxial, offCore, SAME_PLACE_MM } from "./surfaces.ts";

/** Patches of one cylinder that go most of the way round together. */
export interface Barrel {
  surface: Cylinder;
  patches: Patch[];
  /** Heights along the axis. */
  low: number;
  high: number;
}

export interface Bore {
  diameter: number;
  depth: number;
  at: Vec3;
}

export interface Hole extends Bore {
  /** The narrowest stage, which a fastener passes through. */
  bore: Barrel;
  /** Its stages, shoulders, floor and drill point. */
  patches: Set<Patch>;
}

/** More than the relief drilled at a corner, and less than a bore with a keyway. */
const LEAST_TURN = radians(285);
const SECTORS = 72;

function goesRound({ facets }: Solid, { surface, patches, low, high }: Barrel): boolean {
  const area = patches.reduce((sum, patch) => sum + patch.area, 0);
  if (area > LEAST_TURN * surface.radius * (high - low)) return true;
  const { positions, triangles } = facets.mesh;
  const u = perpendicular(surface.axis);
  const v = cross(surface.axis, u);
  const [u0, v0] = [dot(surface.origin, u), dot(surface.origin, v)];
  const sectorOf = (corner: number): number => {
    const at = 3 * triangles[corner];
    const across = (w: Vec3): number => positions[at] * w[0] + positions[at + 1] * w[1] + positions[at + 2] * w[2];
    return Math.round((Math.atan2(across(v) - v0, across(u) - u0) / (2 * Math.PI) + 1) * SECTORS) % SECTORS;
  };
  const covered = new Uint8Array(SECTORS);
  for (const patch of patches) {
    for (const triangle of patch.triangles) {
      const first = sectorOf(3 * triangle);
      for (let i = 1; i < 3; i++) {
        const turn = ((sectorOf(3 * triangle + i) - first + 1.5 * SECTORS) % SECTORS) - SECTORS / 2;
        for (let step = Math.min(0, turn); step < Math.max(0, turn); step++) {
          covered[(first + step + SECTORS) % SECTORS] = 1;
        }
      }
    }
  }
  return covered.reduce((sum, each) => sum + each, 0) / SECTORS > LEAST_TURN / (2 * Math.PI);
}

/** The cylindrical patches, in sets that share an axis. */
function byAxis(solid: Solid): { surface: Cylinder; patch: Patch }[][] {
  const centre = solid.facets.centroid(0);
  const skew: Vec3 = [centre[0] + 137.1, centre[1] + 251.3, centre[2] + 389.7];
  // Patches on one axis are equally far from any point, so sorting by that distance brings them together.
  const cylinders = solid.patches
    .flatMap((patch) => (patch.surface.type === "cylinder" ? [{ surface: patch.surface, patch }] : []))
    .map((each) => ({ ...each, key: offCore(each.surface, skew) }))
    .sort((a, b) => a.key - b.key);
  const sets: (typeof cylinders)[] = [];
  for (const each of cylinders) {
    let i = sets.length - 1;
    while (i >= 0 && each.key - sets[i][0].key < 0.5 && !coaxial(sets[i][0].surface, each.surface)) i--;
    if (i >= 0 && each.key - sets[i][0].key < 0.5) sets[i].push(each);
    else sets.push([each]);
  }
  return sets;
}

function barrelsOf(solid: Solid, set: { surface: Cylinder; patch: Patch }[]): Barrel[] {
  const { axis } = set[0].surface;
  const pieces = set.map(({ surface, patch }): Barrel => {
    const [low, high] = solid.extent([patch], axis);
    return { surface: { ...surface, axis }, patches: [patch], low, high };
  });
  const barrels: Barrel[] = [];
  for (const piece of pieces.sort((a, b) => a.low - b.low)) {
    const same = barrels.findLast(
      ({ surface, high }) =>
        surface.concave === piece.surface.concave &&
        Math.abs(surface.radius - piece.surface.radius) < SAME_PLACE_MM &&
        piece.low <= high + SAME_PLACE_MM,
    );
    if (same)
      Object.assign(same, { patches: [...same.patches, ...piece.patches], high: Math.max(same.high, piece.high) });
    else barrels.push(piece);
  }
  return barrels.filter((barrel) => goesRound(solid, barrel));
}

/** Joins the stages on one axis that shoulders and cones connect, so that a counterbored hole counts once. */
function holesOf({ facets }: Solid, barrels: Barrel[]): Hole[] {
  const holdsIsland = (bore: Barrel): boolean =>
    barrels.some(
      ({ surface, low, high }) =>
        !surface.concave &&
        surface.radius < bore.surface.radius &&
        Math.min(high, bore.high) - Math.max(low, bore.low) > (bore.high - bore.low) / 2,
    );
  const stages = barrels.filter((barrel) => barrel.surface.concave && !holdsIsland(barrel));
  stages.sort((a, b) => a.surface.radius - b.surface.radius);
  const holes: Hole[] = [];
  for (const bore of stages) {
    if (holes.some((hole) => hole.patches.has(bore.patches[0]))) continue;
    const widest = stages[stages.length - 1].surface.radius + 10 * SAME_PLACE_MM;
    const within = (triangle: number): boolean =>
      [0, 1, 2].every((i) => offCore(bore.surface, facets.point(3 * triangle + i)) <= widest);
    const patches = new Set(bore.patches);
    for (const patch of patches) {
      for (const other of patch.borders.keys()) {
        const boss = other.surface.type === "cylinder" && !other.surface.concave;
        if (!patches.has(other) && !boss && other.triangles.every(within)) patches.add(other);
      }
    }
    const { origin, axis, radius } = bore.surface;
    const at = along(origin, axis, (bore.low + bore.high) / 2 - dot(origin, axis));
    holes.push({ bore, diameter: 2 * radius, depth: bore.high - bore.low, at, patches });
  }
  return holes;
}

/** The round holes, and every patch of a whole cylinder, inside or out. */
export function findHoles(solid: Solid): { holes: Hole[]; whole: Set<Patch> } {
  const sets = byAxis(solid).map((set) => barrelsOf(solid, set));
  return {
    holes: sets.flatMap((barrels) => holesOf(solid, barrels)),
    whole: new Set(sets.flat().flatMap((barrel) => barrel.patches)),
  };
}
