import { cornersOf, type Mesh, mapMesh } from "#protocol/mesh";
import { along, type Box, boxOf, boxSize, parallel, subtract, type Vec3 } from "#protocol/vector";
import { type Axes, boxAlong, FLUSH_MM, flatsAlong, SQUARE, snapped } from "./blank.ts";
import { boxVolume, common, OVERSHOOT_MM, spanning, widened } from "./boxes.ts";

export interface Part {
  /** As errors name it, quotes included. */
  label: string;
  mesh: Mesh;
}

/** Keeps a probe clear of the faces that bound it. */
const INSET_MM = 5 * FLUSH_MM;
/** What a kernel takes for no distance, and for no angle. */
const [EXACT_MM, EXACT_SINE] = [1e-7, 1e-10];

/** The part of a convex polygon that lies above (`sense` 1) or below (-1) a level. */
function clipped(polygon: Vec3[], axis: number, level: number, sense: number): Vec3[] {
  return polygon.flatMap((from, at) => {
    const to = polygon[(at + 1) % polygon.length];
    const [here, there] = [sense * (from[axis] - level), sense * (to[axis] - level)];
    const crossing = here < 0 !== there < 0 ? [along(from, subtract(to, from), here / (here - there))] : [];
    return here < 0 ? crossing : [from, ...crossing];
  });
}

/** The signed volume between a polygon and the level below it along axis 0. */
function volumeAbove(whole: Vec3[], level: number): number {
  const [a, ...rest] = clipped(whole, 0, level, 1);
  return rest.slice(1).reduce((sum, c, at) => {
    const b = rest[at];
    const area = ((b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1])) / 2;
    return sum + area * ((a[0] + b[0] + c[0]) / 3 - level);
  }, 0);
}

/** The volume of a skin this thick on a box, below which a difference is noise. */
export function skinOf(box: Box, thickness = FLUSH_MM / 4): number {
  const [x, y, z] = boxSize(box).map(Math.abs);
  return 2 * thickness * (x * y + y * z + z * x);
}

/** A part in the coordinates of a joint, which tells where it has wood. */
export class Board {
  readonly label: string;
  readonly box: Box;
  private readonly triangles: Vec3[][];
  private readonly flats: number[][];
  /** How far to stay from its outer faces: nothing, unless they are a hair out of true, as those from STL are. */
  readonly roughness: number;

  constructor({ label, mesh }: Part, axes: Axes) {
    const local = mapMesh(
      mesh,
      axes.flatMap((axis) => [...axis, 0]),
    );
    this.label = label;
    this.box = boxAlong(mesh, axes);
    this.triangles = Array.from({ length: local.triangles.length / 3 }, (_, at) => cornersOf(local, at));
    this.flats = axes.map((axis) => flatsAlong(mesh, axis));
    const astray = (value: number, at: number): boolean => Math.abs(this.onOutside(value, at % 3) - value) > EXACT_MM;
    const leaning = (normal: Vec3): boolean =>
      axes.some((axis) => parallel(normal, axis, SQUARE) && !parallel(normal, axis, EXACT_SINE));
    const rough = mesh.surfaces
      ? mesh.surfaces.some((surface) => surface.type === "plane" && leaning(surface.normal))
      : local.positions.some(astray);
    this.roughness = rough ? FLUSH_MM / 2 : 0;
  }

  private onOutside(value: number, axis: number): number {
    return snapped(value, [this.box.min[axis], this.box.max[axis]]);
  }

  /**
   * A box that is fit to be joined to the board. Kernels fail on faces that nearly coincide, so a side that lies in an
   * outer face is put exactly there or, where that face is rough, clearly inside it.
   */
  graft(box: Box): Box {
    const placed = (value: number, axis: number, inwards: number): number => {
      const exact = this.onOutside(value, axis);
      const [same, facing] = inwards > 0 ? [this.box.min, this.box.max] : [this.box.max, this.box.min];
      if (!this.roughness) return exact;
      if (exact === facing[axis]) return exact - inwards * OVERSHOOT_MM;
      return exact === same[axis] ? exact + inwards * this.roughness : exact;
    };
    return {
      min: box.min.map((value, axis) => placed(value, axis, 1)) as Vec3,
      max: box.max.map((value, axis) => placed(value, axis, -1)) as Vec3,
    };
  }

  /** The surface within the box's ranges along axes 1 and 2. */
  private surfaceBehind({ min, max }: Box): Vec3[][] {
    const trim = (polygon: Vec3[], axis: number) => clipped(clipped(polygon, axis, min[axis], 1), axis, max[axis], -1);
    return this.triangles.map((triangle) => trim(trim(triangle, 1), 2)).filter((polygon) => polygon.length);
  }

  woodIn(box: Box): number {
    if (!boxVolume(common(box, this.box))) return 0;
    return this.surfaceBehind(box).reduce(
      (sum, polygon) => sum + volumeAbove(polygon, box.min[0]) - volumeAbove(polygon, box.max[0]),
      0,
    );
  }

  fills(box: Box): boolean {
    return this.woodIn(box) >= boxVolume(box) - skinOf(box);
  }

  enters(box: Box): boolean {
    return this.woodIn(box) > skinOf(box);
  }

  /** Whether no hole, groove or joint has taken wood from the part of this box that the board spans. */
  isPlainIn(box: Box): boolean {
    return this.fills(common(box, this.box));
  }

  /** The box around the wood from `level` on along axis 0, or around the end if the board stops short of that. */
  endFrom(level: number): Box {
    const from = Math.min(level + INSET_MM, this.box.max[0] - INSET_MM);
    const { min, max } = boxOf(this.triangles.flatMap((triangle) => clipped(triangle, 0, from, 1)));
    const exact = (point: Vec3) => point.map((value, axis) => snapped(value, this.flats[axis])) as Vec3;
    return { min: exact(min), max: exact(max) };
  }

  /** The first stretch along axis 0 in which the box's section is all wood. */
  solidRun(section: Box): [number, number] | undefined {
    const inner = widened(section, [1, 2], -INSET_MM);
    const faces = this.surfaceBehind(inner)
      .map(boxOf)
      .sort((a, b) => a.min[0] - b.min[0]);
    let from = faces[0]?.max[0];
    for (const { min, max } of faces) {
      if (min[0] > from + INSET_MM && this.fills(spanning(inner, 0, from, min[0])))
        return [snapped(from, this.flats[0]), snapped(min[0], this.flats[0])];
      from = Math.max(from, max[0]);
    }
    return undefined;
  }
}
