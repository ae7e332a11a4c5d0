import { cornersOf, type Mesh, nextCorner, pointAt } from "#protocol/mesh";
import { areaVector, dot, norm, reject, scale, subtract, type Vec3 } from "#protocol/vector";

/** Neighbouring triangles in one plane, as one face. */
export interface Facet {
  origin: Vec3;
  normal: Vec3;
  /** Vertex numbers: the outline, anticlockwise about the normal, and then the holes. */
  loops: number[][];
  triangles: number[];
}

/** For the side that leaves each corner, the triangle beyond it, or -1 unless there is exactly one. */
function neighboursOf({ positions, triangles }: Mesh): Int32Array {
  const key = (from: number, to: number): number => triangles[from] * positions.length + triangles[to];
  const owners = new Map<number, number>();
  triangles.forEach((_, corner) => {
    const side = key(corner, nextCorner(corner));
    owners.set(side, owners.has(side) ? -1 : Math.floor(corner / 3));
  });
  return Int32Array.from(triangles, (_, corner) => owners.get(key(nextCorner(corner), corner)) ?? -1);
}

/** Everything that can be reached from each seed in turn, over the sides that `joins` allows. */
function flood(seeds: number[], neighbours: Int32Array, joins: (seed: number, next: number) => boolean): number[][] {
  const taken = new Uint8Array(seeds.length);
  return seeds.flatMap((seed) => {
    if (taken[seed]) return [];
    taken[seed] = 1;
    const region = [seed];
    for (const triangle of region) {
      for (const next of neighbours.subarray(3 * triangle, 3 * triangle + 3)) {
        if (next < 0 || taken[next] || !joins(seed, next)) continue;
        taken[next] = 1;
        region.push(next);
      }
    }
    return [region];
  });
}

/** The border of some triangles, as loops that pass no vertex twice. */
function borderOf(region: number[], mesh: Mesh, neighbours: Int32Array): number[][] {
  const own = new Set(region);
  const onwards = new Map<number, number[]>();
  for (const corner of region.flatMap((triangle) => [3 * triangle, 3 * triangle + 1, 3 * triangle + 2])) {
    const from = mesh.triangles[corner];
    if (!own.has(neighbours[corner]))
      onwards.set(from, [...(onwards.get(from) ?? []), mesh.triangles[nextCorner(corner)]]);
  }
  const loops: number[][] = [];
  for (const start of onwards.keys()) {
    const trail = [start];
    const places = new Map([[start, 0]]);
    for (let to = onwards.get(start)?.pop(); to !== undefined; to = onwards.get(to)?.pop()) {
      const place = places.get(to);
      if (place === undefined) {
        places.set(to, trail.push(to) - 1);
        continue;
      }
      loops.push(trail.slice(place));
      for (const vertex of trail.splice(place + 1)) places.delete(vertex);
    }
  }
  return loops.filter((loop) => loop.length > 2);
}

/** Leaves out the vertices in the middle of a straight edge, where no third edge arrives. */
function straighten(facets: Facet[], mesh: Mesh, tolerance: number): void {
  const linked = new Map<number, Set<number>>();
  const loops = facets.flatMap((facet) => facet.loops);
  const link = (a: number, b: number): unknown => linked.set(a, (linked.get(a) ?? new Set<number>()).add(b));
  for (const loop of loops) {
    loop.forEach((vertex, i) => {
      link(vertex, loop[(i + 1) % loop.length]);
      link(loop[(i + 1) % loop.length], vertex);
    });
  }
  const at = (vertex: number): Vec3 => pointAt(mesh.positions, vertex);
  const passed = new Set<number>();
  for (const [vertex, others] of linked) {
    const [a, b] = others;
    if (others.size !== 2 || linked.get(a)?.has(b)) continue;
    if (!(norm(reject(subtract(at(vertex), at(a)), subtract(at(b), at(a)))) <= tolerance)) continue;
    passed.add(vertex);
    linked.get(a)?.add(b).delete(vertex);
    linked.get(b)?.add(a).delete(vertex);
  }
  for (const facet of facets) facet.loops = facet.loops.map((loop) => loop.filter((vertex) => !passed.has(vertex)));
}

/** A mesh's flat faces, in a list for each connected shell. No vertex lies further than `tolerance` from its face. */
export function facetsOf(mesh: Mesh, tolerance: number): Facet[][] {
  const neighbours = neighboursOf(mesh);
  const corners = Array.from({ length: mesh.triangles.length / 3 }, (_, triangle) => cornersOf(mesh, triangle));
  const areas = corners.map(areaVector);
  const sizes = areas.map(norm);
  // The largest triangle of a face knows its plane best.
  const seeds = [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]);
  const coplanar = (seed: number, next: number): boolean =>
    (dot(areas[seed], areas[next]) > 0 || sizes[next] < tolerance) &&
    corners[next].every((at) => Math.abs(dot(subtract(at, corners[seed][0]), areas[seed])) <= tolerance * sizes[seed]);
  const facets = flood(seeds, neighbours, coplanar).map((triangles): Facet => {
    const [seed] = triangles;
    const normal = scale(areas[seed], 1 / sizes[seed]);
    const loops = borderOf(triangles, mesh, neighbours)
      .map((loop) => ({ loop, area: dot(areaVector(loop.map((vertex) => pointAt(mesh.positions, vertex))), normal) }))
      .sort((a, b) => b.area - a.area);
    return { origin: corners[seed][0], normal, loops: loops.map(({ loop }) => loop), triangles };
  });
  straighten(facets, mesh, tolerance);
  const bySeed = new Map(facets.map((facet) => [facet.triangles[0], facet]));
  return flood(seeds, neighbours, () => true).map((shell) => shell.flatMap((triangle) => bySeed.get(triangle) ?? []));
}
