import { type Mesh, nextCorner, pointAt } from "#protocol/mesh";
import { cross, dot, norm, radians, subtract, type Vec3 } from "#protocol/vector";

/** Facets that turn by more than this meet at an edge of the part. Coarse exports step by 30 degrees. */
export const SHARP = radians(31);

export const triangleOf = (corner: number): number => Math.floor(corner / 3);

/** A mesh with its normals and adjacency. */
export class Facets {
  readonly count: number;
  readonly normals: Float64Array;
  readonly areas: Float64Array;
  /** For each edge, the same edge in the triangle beside it, or -1 at an opening. */
  readonly twins: Int32Array;
  /** For each edge, the angle by which the surface turns: positive at an outside corner. */
  readonly bends: Float32Array;
  /** Edges with no partner that runs the other way. */
  readonly open: number[] = [];
  /** Edges where more than two triangles meet. */
  readonly pinched: number[] = [];
  /** How far single precision may have moved a vertex. */
  readonly noise: number;
  /** Negative when the triangles face inwards. */
  volume = 0;
  private readonly starts: Uint32Array;
  private readonly corners: Uint32Array;

  constructor(readonly mesh: Mesh) {
    const { positions, triangles } = mesh;
    this.count = triangles.length / 3;
    this.normals = new Float64Array(triangles.length);
    this.areas = new Float64Array(this.count);
    this.twins = new Int32Array(triangles.length).fill(-1);
    this.bends = new Float32Array(triangles.length);
    this.starts = new Uint32Array(positions.length / 3 + 1);
    this.corners = new Uint32Array(triangles.length);
    let size = 0;
    for (let i = 0; i < positions.length; i++) size = Math.max(size, Math.abs(positions[i] - positions[i % 3]));
    this.noise = 2e-5 + 4e-7 * size;
    this.measure();
    this.index();
    this.pair();
    this.lendNormals();
    this.bend();
  }

  point(corner: number): Vec3 {
    return pointAt(this.mesh.positions, this.mesh.triangles[corner]);
  }

  ends(edge: number): [Vec3, Vec3] {
    return [this.point(edge), this.point(nextCorner(edge))];
  }

  length(edge: number): number {
    const { positions: p, triangles } = this.mesh;
    const from = 3 * triangles[edge];
    const to = 3 * triangles[nextCorner(edge)];
    return Math.sqrt((p[to] - p[from]) ** 2 + (p[to + 1] - p[from + 1]) ** 2 + (p[to + 2] - p[from + 2]) ** 2);
  }

  normal(triangle: number): Vec3 {
    return pointAt(this.normals, triangle);
  }

  centroid(triangle: number): Vec3 {
    const [a, b, c] = [this.point(3 * triangle), this.point(3 * triangle + 1), this.point(3 * triangle + 2)];
    return [(a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3, (a[2] + b[2] + c[2]) / 3];
  }

  /** The angle that a triangle fills at one of its corners. */
  angleAt(corner: number): number {
    const side = (end: number): Vec3 => subtract(this.point(end), this.point(corner));
    const [a, b] = [side(nextCorner(corner)), side(nextCorner(nextCorner(corner)))];
    return Math.atan2(norm(cross(a, b)), dot(a, b));
  }

  /** The angle by which two triangles fall short of facing opposite ways. */
  taper(a: number, b: number): number {
    const n = this.normals;
    const cosine = -(n[3 * a] * n[3 * b] + n[3 * a + 1] * n[3 * b + 1] + n[3 * a + 2] * n[3 * b + 2]);
    return Math.acos(Math.max(-1, Math.min(1, cosine)));
  }

  /** The triangle across an edge, or -1. */
  beside(edge: number): number {
    return triangleOf(this.twins[edge]);
  }

  /** The corners that stand on the same vertex as this one. */
  around(corner: number): Uint32Array {
    const vertex = this.mesh.triangles[corner];
    return this.corners.subarray(this.starts[vertex], this.starts[vertex + 1]);
  }

  private measure(): void {
    const { positions: p, triangles } = this.mesh;
    for (let t = 0; t < this.count; t++) {
      const a = 3 * triangles[3 * t];
      const b = 3 * triangles[3 * t + 1];
      const c = 3 * triangles[3 * t + 2];
      let square = 0;
      for (let axis = 0; axis < 3; axis++) {
        const i = (axis + 1) % 3;
        const j = (axis + 2) % 3;
        const part = (p[b + i] - p[a + i]) * (p[c + j] - p[a + j]) - (p[b + j] - p[a + j]) * (p[c + i] - p[a + i]);
        this.normals[3 * t + axis] = part;
        this.volume += (part * (p[a + axis] - p[axis])) / 6;
        square += part * part;
      }
      let sides = 0;
      for (let axis = 0; axis < 3; axis++) {
        this.normals[3 * t + axis] /= Math.sqrt(square) || 1;
        sides += (p[b + axis] - p[a + axis]) ** 2 + (p[c + axis] - p[a + axis]) ** 2;
      }
      // A triangle no wider than the noise has no direction of its own.
      this.areas[t] = square > sides * this.noise ** 2 ? Math.sqrt(square) / 2 : 0;
    }
  }

  private index(): void {
    const { triangles } = this.mesh;
    for (let corner = 0; corner < triangles.length; corner++) this.starts[triangles[corner] + 1]++;
    for (let vertex = 1; vertex < this.starts.length; vertex++) this.starts[vertex] += this.starts[vertex - 1];
    const free = this.starts.slice();
    for (let corner = 0; corner < triangles.length; corner++) this.corners[free[triangles[corner]]++] = corner;
  }

  private pair(): void {
    const { starts, corners, twins } = this;
    const { triangles } = this.mesh;
    for (let edge = 0; edge < triangles.length; edge++) {
      if (twins[edge] >= 0) continue;
      const from = triangles[edge];
      const to = triangles[nextCorner(edge)];
      // Searching the end with fewer triangles keeps a large fan linear.
      const end = starts[from + 1] - starts[from] < starts[to + 1] - starts[to] ? from : to;
      let partners = 0;
      for (let i = starts[end]; i < starts[end + 1]; i++) {
        const other = end === to ? corners[i] : nextCorner(nextCorner(corners[i]));
        if (triangles[other] !== to || triangles[nextCorner(other)] !== from) continue;
        partners++;
        if (twins[edge] >= 0 || twins[other] >= 0) continue;
        twins[edge] = other;
        twins[other] = edge;
      }
      if (twins[edge] < 0) this.open.push(edge);
      else if (partners > 1) this.pinched.push(edge);
    }
  }

  private lendNormals(): void {
    const known = new Uint8Array(this.count);
    const queue: number[] = [];
    for (let triangle = 0; triangle < this.count; triangle++) {
      if (this.areas[triangle] > 0) known[triangle] = 1;
      else
        for (let i = 0; i < 3; i++)
          if (this.areas[this.beside(3 * triangle + i)] > 0) queue.push(this.beside(3 * triangle + i));
    }
    for (const triangle of queue) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const other = this.beside(edge);
        if (other < 0 || known[other]) continue;
        this.normals.copyWithin(3 * other, 3 * triangle, 3 * triangle + 3);
        known[other] = 1;
        queue.push(other);
      }
    }
  }

  private bend(): void {
    const { positions: p, triangles } = this.mesh;
    const { normals: n, twins } = this;
    for (let edge = 0; edge < triangles.length; edge++) {
      if (twins[edge] < edge) continue;
      const a = 3 * triangleOf(edge);
      const b = 3 * triangleOf(twins[edge]);
      const cosine = n[a] * n[b] + n[a + 1] * n[b + 1] + n[a + 2] * n[b + 2];
      if (cosine > 1 - 1e-14) continue;
      let turn = 0;
      for (let axis = 0; axis < 3; axis++) {
        const i = (axis + 1) % 3;
        const j = (axis + 2) % 3;
        const run = p[3 * triangles[twins[edge]] + axis] - p[3 * triangles[edge] + axis];
        turn += run * (n[a + i] * n[b + j] - n[a + j] * n[b + i]);
      }
      this.bends[edge] = this.bends[twins[edge]] = (turn < 0 ? -1 : 1) * Math.acos(Math.max(cosine, -1));
    }
  }
}

/** Spreads from a triangle across each edge that `joins` allows, writing `label` over the -1s of `labels`. */
export function flood(
  facets: Facets,
  labels: Int32Array,
  label: number,
  seed: number,
  joins: (other: number, edge: number) => boolean,
): number[] {
  const found = [seed];
  labels[seed] = label;
  for (let i = 0; i < found.length; i++) {
    for (let edge = 3 * found[i]; edge < 3 * found[i] + 3; edge++) {
      const other = facets.beside(edge);
      if (other < 0 || labels[other] >= 0 || !joins(other, edge)) continue;
      labels[other] = label;
      found.push(other);
    }
  }
  return found;
}
