import type { Material } from "#protocol/entities";
import type { Curve } from "#protocol/geometry";
import type { Mesh } from "#protocol/mesh";

/** A file that cannot be read, or geometry that a format cannot hold. The message names the cause. */
export class FormatError extends Error {
  override name = "FormatError";
}

/** Writers take millimetres, Z up. A reader leaves `name` empty where the file gives none. */
export interface Part {
  name: string;
  mesh: Mesh;
  material?: Material;
  /** The layer that it was on. */
  tag?: string;
}

/** What a file holds, with coordinates as they stand in it. Meshes are welded. */
export interface Reading {
  parts: Part[];
  curves: { name: string; tag?: string; curve: Curve }[];
  /** Only when the file states its units. */
  mmPerUnit?: number;
  /** What was left out or approximated. */
  notes: string[];
}

/** A flat profile: paths and circles in millimetres, in the XY plane. */
export interface Outline {
  name: string;
  loops: Curve[];
  layer?: string;
}
