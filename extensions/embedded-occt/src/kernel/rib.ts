import type { TopoDS_Wire } from "replicad-opencascadejs";
import { endOf, flatten, type Path, polyline } from "#protocol/curves";
import { HostError } from "#protocol/errors";
import { translation } from "#protocol/matrix";
import {
  along,
  boxAround,
  boxSize,
  cross,
  norm,
  parallel,
  reject,
  scale,
  subtract,
  unit,
  type Vec3,
} from "#protocol/vector";
import { combine } from "./boolean.ts";
import { boundsOf, extentAlong, gapBetween, volumeOf } from "./measure.ts";
import { curveOf, inOrder, pointsAlong } from "./outlines.ts";
import type { OcShape } from "./runtime.ts";
import { isValid, moved, usesOf, vertexAt } from "./topology.ts";
import { faceOf, prismOf, wireOf } from "./wires.ts";

/** The path, going straight on at both ends. */
function prolonged(path: Path, by: number): Path {
  const points = flatten(path, 1e-5);
  const beyond = (end: Vec3, before: Vec3): Vec3 => along(end, unit(subtract(end, before)), by);
  const [start, end] = [beyond(points[0], points[1]), beyond(endOf(path), points[points.length - 2])];
  return {
    type: "path",
    start,
    segments: [{ type: "line", to: path.start }, ...path.segments, { type: "line", to: end }],
  };
}

/** The pieces of a web between an open curve and a solid. Without `towards`, it lies on the side that is walled in. */
export function ribOf(solid: OcShape, wire: TopoDS_Wire, normal: Vec3, thickness: number, towards?: Vec3): OcShape[] {
  const path = curveOf(wire);
  const chord = path.type === "path" ? subtract(endOf(path), path.start) : normal;
  const [low, high] = extentAlong(wire, normal);
  if (path.type !== "path" || norm(chord) < 1e-6 || high - low > 1e-4) {
    throw new HostError("INVALID", "A rib needs an open curve that lies in the rib's plane.");
  }
  if (towards && !(norm(reject(towards, normal)) > 1e-9 && !parallel(reject(towards, normal), chord))) {
    throw new HostError("INVALID", "A rib's direction must lie in its plane, and lead away from its curve.");
  }
  const reach = 2 * norm(boxSize(boxAround([boundsOf(solid), boundsOf(wire)])));
  const marks = inOrder(wire)
    .flatMap((edge) => pointsAlong(edge, 4).slice(1, -1))
    .map(vertexAt);

  const webFrom = (edge: Path, way: Vec3, mustEndWithin: Vec3[]): OcShape[] => {
    const back = polyline([
      endOf(edge),
      along(endOf(edge), way, 4 * reach),
      along(edge.start, way, 4 * reach),
      edge.start,
    ]);
    const face = faceOf(wireOf({ ...edge, segments: [...edge.segments, ...back.segments] }), []);
    if (!isValid(face)) return [];
    const slab = prismOf(moved(face, translation(scale(unit(normal), -thickness / 2))), scale(unit(normal), thickness));
    const pieces = usesOf(combine("difference", slab, [solid]), "Solid").filter((piece) =>
      marks.some((mark) => gapBetween(mark, piece).distance < 1e-5),
    );
    const escapes = (piece: OcShape): boolean =>
      norm(boxSize(boundsOf(piece))) > 2 * reach ||
      mustEndWithin.some((end) => gapBetween(vertexAt(end), piece).distance < 1e-5);
    return pieces.some(escapes) ? [] : pieces;
  };
  const longer = prolonged(path, reach / 2);
  const side = unit(cross(normal, chord));
  const ways = towards ? [unit(reject(towards, normal))] : [side, scale(side, -1)];
  for (const [edge, ends] of [
    [longer, [longer.start, endOf(longer)]],
    [path, []],
  ] as [Path, Vec3[]][]) {
    const webs = ways
      .map((way) => webFrom(edge, way, ends))
      .filter((pieces) => pieces.some((piece) => volumeOf(piece) > 1e-9));
    if (webs.length > 1)
      throw new HostError("AMBIGUOUS", "The solid lies on both sides of the rib's curve. Give a direction.");
    if (webs.length) return webs[0];
  }
  throw new HostError(
    "FAILED",
    "The rib is not walled in by the solid. Its curve must span free space, with the solid behind it over the rib's whole thickness.",
  );
}
