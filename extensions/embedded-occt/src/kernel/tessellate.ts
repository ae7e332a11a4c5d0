import type { ReplicadMeshData, TopoDS_Face } from "replicad-opencascadejs";
import { HostError } from "#protocol/errors";
import { translation } from "#protocol/matrix";
import { type Mesh, weld } from "#protocol/mesh";
import { boxCentre, scale, type Vec3 } from "#protocol/vector";
import { boundsOf } from "./measure.ts";
import { keep, type OcShape, oc, scoped, xyz } from "./runtime.ts";
import { surfaceOf } from "./surfaces.ts";
import { placed, usesOf } from "./topology.ts";

/** To a circle. */
export const MIN_SEGMENTS = 24;
const MAX_REFINEMENT = 8;

const shifted = (pointer: number, length: number, by: Vec3): Float64Array =>
  Float64Array.from(new Float32Array(oc.wasmMemory.buffer, pointer, length), (value, i) => value + by[i % 3]);

/** Two faces may each work out a shared vertex, and differ in the last digit. */
const tidy = (value: number): number => Math.round(value * 1e7) / 1e7;

const integers = (pointer: number, length: number): Uint32Array =>
  new Uint32Array(oc.wasmMemory.buffer, pointer, length).slice();

function polylines(shape: OcShape, tolerance: number, angle: number, centre: Vec3): Float64Array[] {
  const raw = keep(oc.ReplicadEdgeMeshExtractor.extract(shape, tolerance, angle / 2));
  const pairs = shifted(raw.getLinesPtr(), raw.getLinesSize(), centre);
  const groups = integers(raw.getEdgeGroupsPtr(), raw.getEdgeGroupsSize());
  return Array.from({ length: groups.length / 3 }, (_, edge) => {
    const own = pairs.subarray(3 * groups[3 * edge], 3 * (groups[3 * edge] + groups[3 * edge + 1]));
    return own.filter((_, index) => index < 3 || index % 6 >= 3);
  });
}

/** The mesher leaves out a sliver whose edges lie so close that their chords cross. Shorter chords part them. */
function extract(shape: OcShape, faces: number, tolerance: number, angle: number): ReplicadMeshData {
  for (let finer = 1; ; finer *= 2) {
    const raw = keep(oc.ReplicadMeshExtractor.extract(shape, tolerance / finer, angle / finer, true));
    const missing = faces - raw.getFaceGroupsSize() / 3;
    if (!missing) return raw;
    oc.BRepTools.Clean(shape, false);
    if (finer === MAX_REFINEMENT) throw new HostError("FAILED", `The kernel could not facet ${missing} of the faces.`);
  }
}

/** The vertices that the extractor gives, in the same order and in double precision. */
function nodesOf(faces: TopoDS_Face[]): Float64Array {
  const values: number[] = [];
  for (const face of faces) {
    scoped(() => {
      const location = keep(new oc.TopLoc_Location());
      const triangulation = keep(oc.BRep_Tool.Triangulation(face, location, 0));
      const placement = keep(location.Transformation());
      for (let node = 1; node <= triangulation.NbNodes(); node++) {
        values.push(...xyz(keep(keep(triangulation.Node(node)).Transformed(placement))));
      }
    });
  }
  return Float64Array.from(values);
}

/** Triangles within `tolerance` of the shape, each knowing its true surface. A curve gives polylines. */
export function tessellate(shape: OcShape, tolerance: number, { segments = MIN_SEGMENTS, precise = false } = {}): Mesh {
  // The mesher halves the angle along edges. A hair more keeps rounding from adding a segment.
  const angle = (4.0001 * Math.PI) / segments;
  return scoped(() => {
    // The kernel hands over single precision, which is too coarse for a part that stands far from the origin.
    const centre = boxCentre(boundsOf(shape));
    const centred = placed(shape, translation(scale(centre, -1)));
    const faces = usesOf(shape, "Face");
    if (!faces.length) {
      return {
        positions: new Float64Array(),
        triangles: new Uint32Array(),
        lines: polylines(centred, tolerance, angle, centre),
      };
    }
    const raw = extract(centred, faces.length, tolerance, angle);
    const positions = precise ? nodesOf(faces) : shifted(raw.getVerticesPtr(), raw.getVerticesSize(), centre);
    // Triangles would otherwise be stored with the shape, and reused at another tolerance.
    oc.BRepTools.Clean(shape, false);
    const triangles = integers(raw.getTrianglesPtr(), raw.getTrianglesSize());
    const groups = integers(raw.getFaceGroupsPtr(), raw.getFaceGroupsSize());
    const faceIds = new Uint32Array(triangles.length / 3);
    faces.forEach((_, face) => {
      faceIds.fill(face, groups[3 * face] / 3, (groups[3 * face] + groups[3 * face + 1]) / 3);
    });
    return weld({
      positions: precise ? positions.map(tidy) : positions,
      triangles,
      faceIds,
      surfaces: faces.map(surfaceOf),
    });
  });
}
