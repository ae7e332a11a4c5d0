import type { Geom_Surface, TopoDS_Edge, TopoDS_Face } from "replicad-opencascadejs";
import { arcThrough } from "#protocol/curves";
import { HostError } from "#protocol/errors";
import { rounded } from "#protocol/units";
import {
  add,
  along,
  distance,
  dot,
  norm,
  ORIGIN,
  parallel,
  reject,
  scale,
  subtract,
  type Vec3,
} from "#protocol/vector";
import { endsOf, placeOf, pointsAlong } from "./outlines.ts";
import { isStraight, perPart, rebuild, type Span, spanOf } from "./rebuild.ts";
import { direction, keep, type OcShape, oc, point } from "./runtime.ts";
import { near, refuseFlip } from "./stretch.ts";
import { footOn, liesOn, surfaceOf, surfaceUnder } from "./surfaces.ts";
import { edgesOf, partsOf } from "./topology.ts";

/** Points through which an edge that is neither straight nor round is drawn anew. */
const SPLINE_POINTS = 64;

const torn = (at: Vec3): HostError =>
  new HostError(
    "FAILED",
    `the faces ${near(at)} would no longer meet. Move any rounded faces with them by a vector, or use push_pull or stretch.`,
  );

function offsetSurface(face: TopoDS_Face, by: number): Geom_Surface {
  const own = surfaceOf(face);
  if (own.type === "plane") return surfaceUnder(face, scale(own.normal, by));
  if (own.type !== "cylinder" && own.type !== "sphere") {
    throw new HostError("FAILED", "only flat, cylindrical and spherical faces move by a distance. Give a vector.");
  }
  const radius = own.radius + (own.concave ? -by : by);
  if (radius < 1e-4)
    throw new HostError("FAILED", `a face of radius ${rounded(own.radius)} mm would vanish. Move less far.`);
  const adaptor = keep(new oc.BRepAdaptor_Surface(face, false));
  return own.type === "cylinder"
    ? keep(new oc.Geom_CylindricalSurface(keep(keep(adaptor.Cylinder()).Position()), radius))
    : keep(new oc.Geom_SphericalSurface(keep(keep(adaptor.Sphere()).Position()), radius));
}

/** The point nearest to `guess` that lies on all the surfaces, by Newton's method. */
function meeting(surfaces: Geom_Surface[], guess: Vec3, tolerance: number): Vec3 {
  let at = guess;
  for (let round = 0, step = Infinity; round < 30 && step > 1e-10; round++) {
    const [from, fixed] = [at, [] as Vec3[]];
    for (const surface of surfaces) {
      const foot = footOn(surface, from);
      const free = foot && fixed.reduce(reject, foot.normal);
      if (!foot || !free || !(norm(free) > 1e-3)) continue;
      at = along(at, free, dot(subtract(foot.at, at), foot.normal) / dot(free, free));
      fixed.push(free);
    }
    step = distance(from, at);
  }
  if (surfaces.every((surface) => liesOn(surface, at, tolerance))) return at;
  throw torn(guess);
}

function arcSpan(points: Vec3[], tolerance: number): Span | undefined {
  const [from, last] = [points[0], points.length - 1];
  const { centre, normal, radius } = arcThrough(from, points[Math.floor(last / 3)], points[Math.floor((2 * last) / 3)]);
  const off = (at: Vec3): number => Math.hypot(distance(at, centre) - radius, dot(subtract(at, centre), normal));
  if (!points.every((at) => off(at) <= tolerance)) return undefined;
  const frame = keep(new oc.gp_Ax2(point(centre), direction(normal), direction(subtract(from, centre))));
  const circle = spanOf(keep(keep(new oc.BRepBuilderAPI_MakeEdge(keep(new oc.gp_Circ(frame, radius)))).Edge()));
  const closed = distance(from, points[last]) <= tolerance;
  return closed ? circle : { ...circle, last: arcThrough(from, points[last >> 1], points[last]).sweep };
}

function splineSpan(points: Vec3[]): Span {
  const through = keep(new oc.NCollection_Array1_gp_Pnt(1, points.length));
  for (const [i, at] of points.entries()) through.SetValue(i + 1, point(at));
  const curve = keep(keep(new oc.GeomAPI_PointsToBSpline(through, 3, 8, "GeomAbs_C2", 1e-6)).Curve());
  return { curve, first: curve.FirstParameter(), last: curve.LastParameter() };
}

function sameCylinder(a: TopoDS_Face, b: TopoDS_Face): boolean {
  const [p, q] = [a, b].map(surfaceOf);
  if (p.type !== "cylinder" || q.type !== "cylinder" || !parallel(p.axis, q.axis)) return false;
  return Math.abs(p.radius - q.radius) + norm(reject(subtract(p.origin, q.origin), p.axis)) < 1e-6;
}

/** The shape with some faces on other surfaces, and their edges and corners where the surfaces now meet. */
export function withFacesMoved(shape: OcShape, chosen: TopoDS_Face[], by: number | Vec3): OcShape {
  const tolerance = Math.max(1e-7, oc.BRep_Tool.MaxTolerance(shape, "TopAbs_VERTEX"));
  const facesAt = perPart((_: OcShape): TopoDS_Face[] => []);
  const stateOf = perPart((face: TopoDS_Face) => ({
    face,
    moves: false,
    surface: undefined as Geom_Surface | undefined,
  }));
  for (const face of partsOf(shape, "Face")) {
    stateOf(face);
    for (const part of [...edgesOf(face), ...partsOf(face, "Vertex")]) facesAt(part).push(face);
  }
  // Many programs write the wall of a hole as two halves.
  const moving = [...chosen];
  for (const face of moving) {
    if (stateOf(face).moves) continue;
    stateOf(face).moves = true;
    moving.push(
      ...edgesOf(face)
        .flatMap(facesAt)
        .filter((other) => sameCylinder(face, other)),
    );
  }
  const surfaceFor = (use: TopoDS_Face): Geom_Surface => {
    const state = stateOf(use);
    const { face, moves } = state;
    state.surface ??=
      moves && typeof by === "number" ? offsetSurface(face, by) : surfaceUnder(face, moves ? (by as Vec3) : ORIGIN);
    return state.surface;
  };
  const touched = (part: OcShape): boolean => facesAt(part).some((face) => stateOf(face).moves);
  /** The moving faces come first, so that they decide where a neighbour that is nearly tangent cannot. */
  const surfacesAt = (part: OcShape): Geom_Surface[] =>
    facesAt(part)
      .toSorted((a, b) => Number(stateOf(b).moves) - Number(stateOf(a).moves))
      .map(surfaceFor);

  const spanFor = (edge: TopoDS_Edge, from: Vec3, to: Vec3): Span | undefined => {
    const [start, end] = endsOf(edge).map(placeOf);
    const [early, late] = [subtract(from, start), subtract(to, end)];
    const straight = isStraight(edge);
    if (!touched(edge) && norm(early) + norm(late) <= 2 * tolerance) return straight ? undefined : spanOf(edge);
    const surfaces = surfacesAt(edge);
    const fits = (at: Vec3): boolean => surfaces.every((surface) => liesOn(surface, at, 10 * tolerance));
    const guesses = (count: number): Vec3[] =>
      pointsAlong(edge, count).map((at, i) => along(add(at, early), subtract(late, early), i / count));
    if (straight) {
      refuseFlip([start, end], [from, to]);
      if (fits(guesses(2)[1])) return undefined;
    } else if (distance(early, late) <= tolerance && guesses(6).every(fits)) return spanOf(edge, early);
    const settled = (count: number): Vec3[] => [
      from,
      ...guesses(count)
        .slice(1, -1)
        .map((at) => meeting(surfaces, at, 10 * tolerance)),
      to,
    ];
    return arcSpan(settled(8), tolerance) ?? splineSpan(settled(SPLINE_POINTS));
  };

  return rebuild(shape, {
    vertex(vertex) {
      const at = placeOf(vertex);
      if (!touched(vertex)) return at;
      return meeting(surfacesAt(vertex), typeof by === "number" ? at : add(at, by), tolerance);
    },
    edge: spanFor,
    face: surfaceFor,
  });
}
