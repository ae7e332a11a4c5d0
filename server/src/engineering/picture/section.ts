import { type Mesh, pointAt } from "#protocol/mesh";
import { areaVector, boxHolds, boxOf, cross, dot, perpendicular, type Vec3 } from "#protocol/vector";
import { triangulate } from "../formats/triangulate.ts";

/** Takes away whatever lies farther than `level` along the unit vector `normal`. */
export interface Cut {
  normal: Vec3;
  level: number;
}

function heightsOf(p: Float64Array, { normal: [x, y, z], level }: Cut): Float64Array {
  const heights = new Float64Array(p.length / 3);
  for (let i = 0; i < heights.length; i++) heights[i] = x * p[3 * i] + y * p[3 * i + 1] + z * p[3 * i + 2] - level;
  return heights;
}

function crossing(positions: Float64Array, heights: Float64Array, a: number, b: number): number[] {
  const share = heights[a] / (heights[a] - heights[b]);
  return pointAt(positions, a).map((value, axis) => value + share * (positions[3 * b + axis] - value));
}

function cutLine(line: Float64Array, cut: Cut): Float64Array[] {
  const heights = heightsOf(line, cut);
  const pieces: number[][] = [[]];
  for (let i = 0; i < heights.length; i++) {
    if (i && heights[i] > 0 !== heights[i - 1] > 0) {
      if (heights[i] <= 0) pieces.push([]);
      pieces[pieces.length - 1].push(...crossing(line, heights, i - 1, i));
    }
    if (heights[i] <= 0) pieces[pieces.length - 1].push(...pointAt(line, i));
  }
  return pieces.filter((piece) => piece.length > 3).map((piece) => Float64Array.from(piece));
}

/** The closed chains among steps from vertex to vertex. */
function loopsOf(steps: Map<number, number[]>): number[][] {
  const loops: number[][] = [];
  for (const [start, onward] of steps) {
    while (onward.length) {
      const loop = [start];
      let at = onward.pop();
      for (; at !== undefined && at !== start; at = steps.get(at)?.pop()) loop.push(at);
      if (at === start) loops.push(loop);
    }
  }
  return loops;
}

function surrounds(flat: Vec3[], [x, y]: Vec3): boolean {
  let inside = false;
  flat.forEach(([ax, ay], i) => {
    const [bx, by] = flat[(i + 1) % flat.length];
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) inside = !inside;
  });
  return inside;
}

/** Fills loops in which holes run the other way round from outlines. */
function capOf(loops: Vec3[][], normal: Vec3): Mesh {
  const u = perpendicular(normal);
  const v = cross(normal, u);
  const rings = loops
    .map((points) => {
      const flat = points.map((point): Vec3 => [dot(point, u), dot(point, v), 0]);
      return { points, flat, box: boxOf(flat), area: areaVector(flat)[2], holes: [] as Vec3[][] };
    })
    .sort((a, b) => Math.abs(a.area) - Math.abs(b.area));
  const sense = Math.sign(rings[rings.length - 1].area);
  const outlines = rings.filter(({ area }) => area * sense > 0);
  for (const { points, flat, area } of rings) {
    if (area * sense >= 0) continue;
    const holds = (outline: (typeof outlines)[number]): boolean =>
      Math.abs(outline.area) > Math.abs(area) && boxHolds(outline.box, flat[0]) && surrounds(outline.flat, flat[0]);
    outlines.find(holds)?.holes.push(points);
  }
  const [positions, triangles]: number[][] = [[], []];
  for (const { points, holes } of outlines) {
    for (const corner of triangulate(points, holes)) triangles.push(positions.length / 3 + corner);
    for (const point of [points, ...holes].flat()) positions.push(...point);
  }
  return { positions: Float64Array.from(positions), triangles: Uint32Array.from(triangles) };
}

/** What the cut leaves of a welded mesh, and for a solid the face that closes it. */
export function cutMesh(mesh: Mesh, cut: Cut, solid: boolean): { kept: Mesh; cap?: Mesh } {
  const heights = heightsOf(mesh.positions, cut);
  const [added, triangles, faceIds]: number[][] = [[], [], []];
  const crossings = new Map<number, number>();
  const steps = new Map<number, number[]>();
  const between = (a: number, b: number): number => {
    const key = Math.min(a, b) * heights.length + Math.max(a, b);
    if (!crossings.has(key)) {
      crossings.set(key, heights.length + added.length / 3);
      added.push(...crossing(mesh.positions, heights, a, b));
    }
    return crossings.get(key) as number;
  };
  for (let at = 0; at < mesh.triangles.length; at += 3) {
    const polygon: number[] = [];
    let leaves = -1;
    let returns = -1;
    for (let i = 0; i < 3; i++) {
      const a = mesh.triangles[at + i];
      const b = mesh.triangles[at + ((i + 1) % 3)];
      if (heights[a] <= 0) polygon.push(a);
      if (heights[a] > 0 === heights[b] > 0) continue;
      polygon.push(between(a, b));
      if (heights[b] > 0) leaves = between(a, b);
      else returns = between(a, b);
    }
    for (let i = 2; i < polygon.length; i++) {
      triangles.push(polygon[0], polygon[i - 1], polygon[i]);
      if (mesh.faceIds) faceIds.push(mesh.faceIds[at / 3]);
    }
    if (solid && leaves >= 0) steps.set(returns, [...(steps.get(returns) ?? []), leaves]);
  }
  const positions = new Float64Array(mesh.positions.length + added.length);
  positions.set(mesh.positions);
  positions.set(added, mesh.positions.length);
  const loops = loopsOf(steps).map((loop) => loop.map((vertex) => pointAt(positions, vertex)));
  const kept = {
    positions,
    triangles: Uint32Array.from(triangles),
    faceIds: mesh.faceIds && Uint32Array.from(faceIds),
    surfaces: mesh.surfaces,
    lines: mesh.lines?.flatMap((line) => cutLine(line, cut)),
  };
  return { kept, cap: loops.length ? capOf(loops, cut.normal) : undefined };
}
