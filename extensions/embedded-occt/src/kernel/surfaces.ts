import type { TopoDS_Edge, TopoDS_Face } from "replicad-opencascadejs";
import type { Surface } from "#protocol/shapes";
import { dot, ORIGIN, reject, subtract, unit, type Vec3 } from "#protocol/vector";
import { keep, oc, point, scoped, vector, xyz } from "./runtime.ts";

export interface FacePoint {
  at: Vec3;
  /** Out of the solid. */
  normal: Vec3;
}

function pointOnFace(face: TopoDS_Face, u: number, v: number): FacePoint {
  const [at, normal] = [point(ORIGIN), vector(ORIGIN)];
  keep(new oc.BRepGProp_Face(face, false)).Normal(u, v, at, normal);
  return { at: xyz(at), normal: unit(xyz(normal)) };
}

/** The point of a face that lies at a fraction of the way along one of its edges. */
export function pointBesideEdge(face: TopoDS_Face, edge: TopoDS_Edge, fraction: number): FacePoint {
  return scoped(() => {
    const trace = keep(new oc.BRepAdaptor_Curve2d(edge, face));
    const uv = keep(trace.Value(trace.FirstParameter() * (1 - fraction) + trace.LastParameter() * fraction));
    return pointOnFace(face, uv.X(), uv.Y());
  });
}

export function surfaceOf(face: TopoDS_Face): Surface {
  return scoped((): Surface => {
    const adaptor = keep(new oc.BRepAdaptor_Surface(face, true));
    const u = (adaptor.FirstUParameter() + adaptor.LastUParameter()) / 2;
    const { at, normal } = pointOnFace(face, u, (adaptor.FirstVParameter() + adaptor.LastVParameter()) / 2);
    switch (adaptor.GetType()) {
      case "GeomAbs_Plane":
        return { type: "plane", origin: at, normal };
      case "GeomAbs_Cylinder": {
        const cylinder = keep(adaptor.Cylinder());
        const [origin, axis] = [xyz(keep(cylinder.Location())), xyz(keep(keep(cylinder.Axis()).Direction()))];
        const concave = dot(normal, reject(subtract(at, origin), axis)) < 0;
        return { type: "cylinder", origin, axis, radius: cylinder.Radius(), concave };
      }
      case "GeomAbs_Sphere": {
        const sphere = keep(adaptor.Sphere());
        const origin = xyz(keep(sphere.Location()));
        return { type: "sphere", origin, radius: sphere.Radius(), concave: dot(normal, subtract(at, origin)) < 0 };
      }
      case "GeomAbs_Cone":
        return { type: "cone" };
      case "GeomAbs_Torus":
        return { type: "torus" };
      default:
        return { type: "other" };
    }
  });
}
