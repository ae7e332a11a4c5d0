import type {
  Geom_Curve,
  Geom_Surface,
  TopoDS_Edge,
  TopoDS_Face,
  TopoDS_Vertex,
  TopoDS_Wire,
} from "replicad-opencascadejs";
import { translation } from "#protocol/matrix";
import { ORIGIN, type Vec3 } from "#protocol/vector";
import { endsOf } from "./outlines.ts";
import { keep, type OcShape, oc, scoped } from "./runtime.ts";
import {
  isReversed,
  lineBetween,
  moved,
  numbering,
  oneOf,
  reversedIf,
  shellFrom,
  solidFrom,
  usesOf,
  vertexAt,
  wireFrom,
  withTolerance,
} from "./topology.ts";

/** A curve between two of its parameters. */
export interface Span {
  curve: Geom_Curve;
  first: number;
  last: number;
}

/** New geometry for a shape that keeps its topology. Each part is asked for once, facing forwards. */
export interface Redrawing {
  vertex(vertex: TopoDS_Vertex): Vec3;
  /** The curve from `from` to `to`, or nothing for a straight one. */
  edge(edge: TopoDS_Edge, from: Vec3, to: Vec3): Span | undefined;
  /** Its normal must point to the same side as the old surface's. */
  face(face: TopoDS_Face): Geom_Surface;
  /** How far the new parts may stray from each other, for each millimetre that the old ones did. */
  growth?: number;
}

/** A copy of an edge's curve, moved by a vector. */
export function spanOf(edge: TopoDS_Edge, by = ORIGIN): Span {
  const adaptor = keep(new oc.BRepAdaptor_Curve(keep(oc.TopoDS.Edge(moved(edge, translation(by))))));
  const curve = keep(adaptor.GeomCurve());
  curve.Transform(keep(adaptor.Trsf()));
  return { curve, first: adaptor.FirstParameter(), last: adaptor.LastParameter() };
}

export const isStraight = (edge: TopoDS_Edge): boolean =>
  scoped(() => keep(new oc.BRepAdaptor_Curve(edge)).GetType() === "GeomAbs_Line");

export const forwards = <T extends OcShape>(shape: T, kind: "Edge" | "Face"): T =>
  keep(oc.TopoDS[kind](keep(shape.Oriented("TopAbs_FORWARD")))) as OcShape as T;

/** Remembers the answer for each part, whichever way it faces. */
export function perPart<P extends OcShape, R>(work: (part: P) => R): (part: P) => R {
  const numberOf = numbering();
  const known = new Map<number, R>();
  return (part) => {
    const number = numberOf(part);
    if (!known.has(number)) known.set(number, work(part));
    return known.get(number) as R;
  };
}

const isPlane = (face: TopoDS_Face): boolean =>
  keep(new oc.BRepAdaptor_Surface(face, false)).GetType() === "GeomAbs_Plane";

/** Faces joined along the edges that they have in common, as shells. */
export function sewn(faces: OcShape[], tolerance: number): OcShape[] {
  const sewing = keep(new oc.BRepBuilderAPI_Sewing(tolerance, true, true, true, false));
  for (const face of faces) sewing.Add(face);
  sewing.Perform(keep(new oc.Message_ProgressRange()));
  const whole = keep(sewing.SewedShape());
  const shells = usesOf(whole, "Shell");
  // A face that is joined to no other, such as a whole torus, is left outside any shell.
  const numberOf = numbering();
  const joined = new Set(shells.flatMap((shell) => usesOf(shell, "Face")).map(numberOf));
  const loose = usesOf(whole, "Face").filter((face) => !joined.has(numberOf(face)));
  return [...shells, ...loose.map((face) => shellFrom([face]))];
}

/** The same faces, edges and vertices on other geometry. The caller checks that the result is sound. */
export function rebuild(shape: OcShape, redrawing: Redrawing): OcShape {
  const growth = redrawing.growth ?? 1;
  const tolerance = growth * Math.max(1e-7, oc.BRep_Tool.MaxTolerance(shape, "TopAbs_VERTEX"));
  const vertexFor = perPart((vertex: TopoDS_Vertex) => {
    const at = redrawing.vertex(vertex);
    return { at, made: withTolerance(growth * oc.BRep_Tool.Tolerance(vertex), () => vertexAt(at)) };
  });
  const edgeFor = perPart((use: TopoDS_Edge): TopoDS_Edge => {
    const edge = forwards(use, "Edge");
    const [from, to] = endsOf(edge).map(vertexFor);
    const span = redrawing.edge(edge, from.at, to.at);
    return withTolerance(growth * oc.BRep_Tool.Tolerance(edge), () => {
      if (!span) return lineBetween(from.made, to.made);
      return keep(keep(new oc.BRepBuilderAPI_MakeEdge(span.curve, from.made, to.made, span.first, span.last)).Edge());
    });
  });
  const wireFor = (wire: TopoDS_Wire): TopoDS_Wire =>
    wireFrom(
      usesOf(wire, "Edge")
        .filter((edge) => !oc.BRep_Tool.Degenerated(edge))
        .map((edge) => reversedIf(isReversed(edge), edgeFor(edge))),
    );

  let curved = false;
  const faceFor = (use: TopoDS_Face): OcShape => {
    const face = forwards(use, "Face");
    const surface = redrawing.face(face);
    if (usesOf(face, "Edge").every((edge) => oc.BRep_Tool.Degenerated(edge) || oc.BRep_Tool.IsClosed(edge, face))) {
      // A whole sphere or torus has only seams.
      return reversedIf(isReversed(use), keep(keep(new oc.BRepBuilderAPI_MakeFace(surface, 1e-7)).Face()));
    }
    const [first, ...others] = usesOf(face, "Wire").map(wireFor);
    const maker = keep(new oc.BRepBuilderAPI_MakeFace(surface, first, false));
    for (const wire of others) maker.Add(wire);
    const made = keep(maker.Face());
    if (isPlane(made)) return reversedIf(isReversed(use), made);
    // On a curved face each edge needs its trace in the surface's parameters, and each pole an edge of no length.
    curved = true;
    const fixer = keep(new oc.ShapeFix_Face(made));
    fixer.SetPrecision(tolerance);
    fixer.SetMaxTolerance(Math.max(tolerance, 1e-3));
    fixer.Perform(keep(new oc.Message_ProgressRange()));
    return reversedIf(isReversed(use), keep(fixer.Face()));
  };
  const shellsFor = (part: OcShape): OcShape[] => {
    const faces = usesOf(part, "Face").map(faceFor);
    const shell = shellFrom(faces);
    if (curved) oc.BRepLib.SameParameter(shell, 1e-7, true);
    // Fixing a face may have given it its own copy of an edge.
    return curved && !shell.Closed() ? sewn(faces, 10 * tolerance) : [shell];
  };

  if (!usesOf(shape, "Face").length) return oneOf(usesOf(shape, "Wire").map(wireFor));
  const solids = usesOf(shape, "Solid").map((solid) => solidFrom(usesOf(solid, "Shell").flatMap(shellsFor)));
  return oneOf(solids.length ? solids : shellsFor(shape));
}
