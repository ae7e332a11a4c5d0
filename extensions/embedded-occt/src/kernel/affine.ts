import type {
  Geom_BSplineCurve,
  Geom_BSplineSurface,
  Geom_Surface,
  gp_Pnt,
  TopoDS_Edge,
  TopoDS_Face,
} from "replicad-opencascadejs";
import { HostError } from "#protocol/errors";
import { column, compose, determinant, type Matrix, mapPoint, mapVector, reflection } from "#protocol/matrix";
import { along, cross, dot, norm, perpendicular, reject, scale, unit, type Vec3, X } from "#protocol/vector";
import { placeOf } from "./outlines.ts";
import { isStraight, rebuild, type Span, spanOf } from "./rebuild.ts";
import { attempt, direction, keep, type OcShape, oc, point, vector, xyz } from "./runtime.ts";
import { middleOf, planeSurface, surfaceUnder } from "./surfaces.ts";
import { isValid, moved, usesOf } from "./topology.ts";

const mappedPoint = (matrix: Matrix, at: gp_Pnt): gp_Pnt => point(mapPoint(matrix, xyz(keep(at))));

/** The ellipse that two conjugate radii span: its half axes, and how far its parameter lags behind theirs. */
function ellipseOf(u: Vec3, v: Vec3): { major: Vec3; minor: Vec3; lag: number; round: boolean } {
  const [skew, excess] = [2 * dot(u, v), dot(u, u) - dot(v, v)];
  const round = Math.hypot(skew, excess) <= 1e-9 * dot(u, u);
  const lag = round ? 0 : Math.atan2(skew, excess) / 2;
  const [cos, sin] = [Math.cos(lag), Math.sin(lag)];
  return { major: along(scale(u, cos), v, sin), minor: along(scale(v, cos), u, -sin), lag, round };
}

function conic(centre: Vec3, u: Vec3, v: Vec3): { edge: TopoDS_Edge; lag: number } {
  const { major, minor, lag, round } = ellipseOf(u, v);
  const frame = keep(new oc.gp_Ax2(point(centre), direction(cross(major, minor)), direction(major)));
  const maker = round
    ? new oc.BRepBuilderAPI_MakeEdge(keep(new oc.gp_Circ(frame, norm(major))))
    : new oc.BRepBuilderAPI_MakeEdge(keep(new oc.gp_Elips(frame, norm(major), norm(minor))));
  return { edge: keep(keep(maker).Edge()), lag };
}

const splineOf = ({ curve, first, last }: Span): Geom_BSplineCurve =>
  keep(oc.GeomConvert.CurveToBSplineCurve(keep(new oc.Geom_TrimmedCurve(curve, first, last, true, false))));

function mapSpan(edge: TopoDS_Edge, matrix: Matrix): Span {
  const span = spanOf(edge);
  const type = keep(new oc.BRepAdaptor_Curve(edge)).GetType();
  if (type === "GeomAbs_Circle" || type === "GeomAbs_Ellipse") {
    const [start, side, opposite] = [0, 0.5, 1].map((turn) =>
      mapPoint(matrix, xyz(keep(span.curve.Value(turn * Math.PI)))),
    );
    const centre = along(scale(start, 0.5), opposite, 0.5);
    const { edge: whole, lag } = conic(centre, along(start, centre, -1), along(side, centre, -1));
    return { curve: spanOf(whole).curve, first: span.first - lag, last: span.last - lag };
  }
  const curve = splineOf(span);
  for (let i = 1; i <= curve.NbPoles(); i++) curve.SetPole(i, mappedPoint(matrix, curve.Pole(i)));
  return { curve, first: curve.FirstParameter(), last: curve.LastParameter() };
}

function mapCylinder(face: TopoDS_Face, matrix: Matrix): Geom_Surface {
  const cylinder = keep(keep(new oc.BRepAdaptor_Surface(face, false)).Cylinder());
  const frame = keep(cylinder.Position());
  const [x, y, z] = [frame.XDirection(), frame.YDirection(), frame.Direction()].map((towards) =>
    mapVector(matrix, xyz(keep(towards))),
  );
  const [u, v] = [x, y].map((spoke) => scale(reject(spoke, z), cylinder.Radius()));
  const centre = mapPoint(matrix, xyz(keep(frame.Location())));
  if (ellipseOf(u, v).round) {
    const own = keep(new oc.gp_Ax3(point(centre), direction(z), direction(u)));
    if (!frame.Direct()) own.YReverse();
    return keep(new oc.Geom_CylindricalSurface(own, norm(u)));
  }
  const tube = keep(new oc.BRepPrimAPI_MakePrism(conic(centre, u, v).edge, vector(z), false, false));
  const surface = surfaceUnder(usesOf(keep(tube.Shape()), "Face")[0]);
  // The kernel lays a prism's surface against the direction that it was given.
  surface.VReverse();
  return surface;
}

/** Cones and extruded surfaces have no end, so they are cut off just beyond the face. */
function ruledSpline(face: TopoDS_Face, surface: Geom_Surface): Geom_BSplineSurface {
  const { UMin, UMax, VMin, VMax } = oc.BRepTools.UVBounds(face, 0, 0, 0, 0);
  // The rails are taken from inside, since one at a cone's tip would have no length.
  const [near, far] = [1, 2].map((third) =>
    splineOf({ curve: keep(surface.VIso(VMin + ((VMax - VMin) * third) / 3)), first: UMin, last: UMax }),
  );
  const poles = keep(new oc.NCollection_Array2_gp_Pnt(1, near.NbPoles(), 1, 2));
  const [ends, twice] = [keep(new oc.NCollection_Array1_double(1, 2)), keep(new oc.NCollection_Array1_int(1, 2))];
  for (const end of [1, 2]) {
    ends.SetValue(end, end === 1 ? VMin : VMax);
    twice.SetValue(end, 2);
    for (let i = 1; i <= near.NbPoles(); i++) {
      const [own, other] = (end === 1 ? [near, far] : [far, near]).map((rail) => xyz(keep(rail.Pole(i))));
      poles.SetValue(i, end, point(along(scale(own, 2), other, -1)));
    }
  }
  const [knots, repeats] = [keep(near.Knots()), keep(near.Multiplicities())];
  const spline = keep(
    new oc.Geom_BSplineSurface(poles, knots, ends, repeats, twice, near.Degree(), 1, near.IsPeriodic(), false),
  );
  for (let i = 1; i <= near.NbPoles(); i++) for (const end of [1, 2]) spline.SetWeight(i, end, near.Weight(i));
  return spline;
}

function mapSurface(face: TopoDS_Face, matrix: Matrix): Geom_Surface {
  const type = keep(new oc.BRepAdaptor_Surface(face, false)).GetType();
  if (type === "GeomAbs_Cylinder") return mapCylinder(face, matrix);
  if (type === "GeomAbs_Plane") {
    const { at, normal } = middleOf(face);
    const across = perpendicular(normal);
    return planeSurface(
      mapPoint(matrix, at),
      unit(cross(mapVector(matrix, across), mapVector(matrix, cross(normal, across)))),
    );
  }
  const surface = surfaceUnder(face);
  const endless = type === "GeomAbs_Cone" || type === "GeomAbs_SurfaceOfExtrusion";
  const spline = endless ? ruledSpline(face, surface) : keep(oc.GeomConvert.SurfaceToBSplineSurface(surface));
  if (type === "GeomAbs_Sphere" || type === "GeomAbs_Torus") {
    // The kernel samples a spline by its knots, and with only the three arcs of a circle it misses the extremes.
    const { U1, U2, V1, V2 } = spline.Bounds(0, 0, 0, 0);
    for (let i = 1; i < 12; i += 2) {
      spline.InsertUKnot(U1 + ((U2 - U1) * i) / 12, 1, 1e-6, false);
      spline.InsertVKnot(V1 + ((V2 - V1) * i) / 12, 1, 1e-6, false);
    }
  }
  for (let i = 1; i <= spline.NbUPoles(); i++) {
    for (let j = 1; j <= spline.NbVPoles(); j++) spline.SetPole(i, j, mappedPoint(matrix, spline.Pole(i, j)));
  }
  return spline;
}

/** A copy under any affine map. Planes and lines stay so; circles and cylinders stay so or become elliptic. */
export function distorted(shape: OcShape, matrix: Matrix): OcShape {
  if (determinant(matrix) < 0) return distorted(moved(shape, reflection(X)), compose(reflection(X), matrix));
  const made = attempt(() =>
    rebuild(shape, {
      vertex: (vertex) => mapPoint(matrix, placeOf(vertex)),
      edge: (edge) => (isStraight(edge) ? undefined : mapSpan(edge, matrix)),
      face: (face) => mapSurface(face, matrix),
      growth: Math.max(1, Math.hypot(...[0, 1, 2].map((axis) => norm(column(matrix, axis))))),
    }),
  );
  if (made && isValid(made)) return made;
  throw new HostError(
    "FAILED",
    "The kernel could not scale these curved faces unevenly. Use one scale for all axes, or stretch.",
  );
}
