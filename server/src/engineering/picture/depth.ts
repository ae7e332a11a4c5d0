/** Samples along each side of a pixel. */
export const SAMPLES = 2;
/** In pixels of depth. Of two faces in one plane, the first drawn wins everywhere. */
const SAME_DEPTH = 0.004;
/** In pixels of depth: how far behind a face an edge may lie and still show. */
const EDGE_SLACK = 0.12;
/** In pixels: a point this near the side of a face is on that side. */
const ON_SIDE = 0.002;

/** Takes the samples `from` up to, not including, `to` of a row. */
export type Span = (row: number, from: number, to: number) => void;

/** Twice the area of a projected triangle: positive when its outside faces the eye. */
export function facingOf(p: Float64Array, triangles: Uint32Array, triangle: number): number {
  const a = 3 * triangles[3 * triangle];
  const b = 3 * triangles[3 * triangle + 1];
  const c = 3 * triangles[3 * triangle + 2];
  return (p[c] - p[a]) * (p[b + 1] - p[a + 1]) - (p[b] - p[a]) * (p[c + 1] - p[a + 1]);
}

/** A z-buffer that remembers which face is nearest at each sample. Places are given in pixels. */
export class DepthBuffer {
  readonly columns: number;
  readonly rows: number;
  /** Each sample's face, or 0 for none. */
  readonly faces: Uint32Array;
  /** For each face, depth and then brightness: its value at sample 0, 0 and its steps by column and by row. */
  readonly planes: Float64Array;
  readonly depths: Float32Array;
  /** For each face, x and y of its three corners. */
  private readonly corners: Float32Array;
  private face = 0;

  constructor(width: number, height: number, faces: number) {
    this.columns = SAMPLES * width;
    this.rows = SAMPLES * height;
    this.faces = new Uint32Array(this.columns * this.rows);
    this.depths = new Float32Array(this.faces.length).fill(-Infinity);
    this.corners = new Float32Array(6 * (faces + 1));
    this.planes = new Float64Array(6 * (faces + 1));
  }

  /** Stores, at `slot` of `planes`, the plane that takes the values `va`, `vb` and `vc` at three projected points. */
  fit(slot: number, p: Float64Array, a: number, b: number, c: number, va: number, vb: number, vc: number): void {
    const bx = p[b] - p[a];
    const by = p[b + 1] - p[a + 1];
    const cx = p[c] - p[a];
    const cy = p[c + 1] - p[a + 1];
    const area = SAMPLES * (bx * cy - cx * by);
    const byColumn = ((vb - va) * cy - (vc - va) * by) / area;
    const byRow = ((vc - va) * bx - (vb - va) * cx) / area;
    this.planes[slot] = va - byColumn * (SAMPLES * p[a] - 0.5) - byRow * (SAMPLES * p[a + 1] - 0.5);
    this.planes[slot + 1] = byColumn;
    this.planes[slot + 2] = byRow;
  }

  /** Gives `span` the samples in a triangle. Triangles that share an edge share no sample and miss none. */
  scan(p: Float64Array, a: number, b: number, c: number, span: Span): void {
    const upper = p[a + 1] <= p[b + 1] ? a : b;
    const lower = a + b - upper;
    const top = p[c + 1] < p[upper + 1] ? c : upper;
    const bottom = p[c + 1] > p[lower + 1] ? c : lower;
    const middle = a + b + c - top - bottom;
    const long = (p[bottom] - p[top]) / (p[bottom + 1] - p[top + 1]);
    const first = (p[middle] - p[top]) / (p[middle + 1] - p[top + 1]);
    const second = (p[bottom] - p[middle]) / (p[bottom + 1] - p[middle + 1]);
    const end = Math.min(this.rows, Math.ceil(SAMPLES * p[bottom + 1] - 0.5));
    for (let row = Math.max(0, Math.ceil(SAMPLES * p[top + 1] - 0.5)); row < end; row++) {
      const y = (row + 0.5) / SAMPLES;
      const one = p[top] + long * (y - p[top + 1]);
      const other = y < p[middle + 1] ? p[top] + first * (y - p[top + 1]) : p[middle] + second * (y - p[middle + 1]);
      const from = Math.max(0, Math.ceil(SAMPLES * Math.min(one, other) - 0.5));
      const to = Math.min(this.columns, Math.ceil(SAMPLES * Math.max(one, other) - 0.5));
      if (from < to) span(row, from | 0, to | 0);
    }
  }

  private readonly keepNearest: Span = (row, from, to) => {
    const { depths, faces, planes, face } = this;
    const step = planes[6 * face + 1];
    let depth = planes[6 * face] + from * step + row * planes[6 * face + 2];
    const end = row * this.columns + to;
    for (let sample = row * this.columns + from; sample < end; sample++, depth += step) {
      if (depth - SAME_DEPTH <= depths[sample]) continue;
      depths[sample] = depth;
      faces[sample] = face;
    }
  };

  /** Draws a face whose planes have been fitted. */
  fill(face: number, p: Float64Array, a: number, b: number, c: number): void {
    this.face = face;
    for (let axis = 0; axis < 2; axis++) {
      this.corners[6 * face + axis] = p[a + axis];
      this.corners[6 * face + 2 + axis] = p[b + axis];
      this.corners[6 * face + 4 + axis] = p[c + axis];
    }
    this.scan(p, a, b, c, this.keepNearest);
  }

  /** Whether a point lies inside a face, clear of its sides. */
  private covers(face: number, x: number, y: number): boolean {
    const { corners } = this;
    let sides = 0;
    for (let i = 0; i < 6; i += 2) {
      const from = 6 * face + i;
      const to = 6 * face + ((i + 2) % 6);
      const dx = corners[to] - corners[from];
      const dy = corners[to + 1] - corners[from + 1];
      const side = dx * (y - corners[from + 1]) - dy * (x - corners[from]);
      if (Math.abs(side) > ON_SIDE * (Math.abs(dx) + Math.abs(dy))) sides += Math.sign(side);
    }
    return Math.abs(sides) === 3;
  }

  /**
   * Whether a point shows: of the faces at the four samples round it, not all are in front, and none in front covers it.
   * Each is judged at the point itself, so a slope needs no allowance, and studs do not show through a thin board.
   */
  shows(x: number, y: number, z: number): boolean {
    const { faces, planes, columns } = this;
    const column = SAMPLES * x - 0.5;
    const row = SAMPLES * y - 0.5;
    const first = Math.floor(row) * columns + Math.floor(column);
    let open = false;
    for (let corner = 0, last = -1; corner < 4; corner++) {
      const face = faces[first + (corner & 1) + (corner >> 1) * columns];
      if (face === last) continue;
      last = face;
      const at = 6 * face;
      if (!face || planes[at] + column * planes[at + 1] + row * planes[at + 2] <= z + EDGE_SLACK) open = true;
      else if (this.covers(face, x, y)) return false;
    }
    return open;
  }
}
