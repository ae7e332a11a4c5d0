import { type Circle, mapCurve, type Path, polyline } from "#protocol/curves";
import type { Segment } from "#protocol/geometry";
import {
  column,
  compose,
  fromColumns,
  IDENTITY,
  type Matrix,
  mapPoint,
  rotation,
  scaling,
  translation,
} from "#protocol/matrix";
import {
  add,
  along,
  cross,
  distance,
  norm,
  ORIGIN,
  radians,
  scale,
  subtract,
  unit,
  type Vec3,
  Y,
  Z,
} from "#protocol/vector";
import { splineThrough } from "../spline.ts";
import { conic, TURN } from "./conics.ts";
import type { DxfRecord } from "./dxf-records.ts";
import { MAX_DEGREE, nurbsPath } from "./nurbs.ts";

type Shape = Path | Circle | undefined;

const CLOSED = 1;
const POLYLINE_3D = 8;
const POLYLINE_MESH = 16 | 64;
const VERTEX_OF_SPLINE_FRAME = 16;

/** The entity's own axes, from its extrusion direction by the DXF reference's arbitrary axis algorithm. */
function axesOf(record: DxfRecord): Matrix {
  const direction = record.point(210, Z);
  if (direction[0] === 0 && direction[1] === 0 && direction[2] >= 0) return IDENTITY;
  const z = unit(direction);
  const x = unit(cross(Math.abs(z[0]) < 1 / 64 && Math.abs(z[1]) < 1 / 64 ? Y : Z, z));
  return fromColumns(x, cross(z, x), z, ORIGIN);
}

/** Anticlockwise from one angle to the other. Equal angles give `ifEqual`, and a whole turn apart a whole turn. */
function sweepOf(from: number, to: number, ifEqual: number): number {
  if (from === to) return ifEqual;
  const sweep = (((to - from) % TURN) + TURN) % TURN;
  return sweep < 1e-6 && Math.abs(to - from) > 1 ? TURN : sweep;
}

function circular(record: DxfRecord, from: number, sweep: number): Shape {
  const axes = axesOf(record);
  const [u, v] = [0, 1].map((axis) => scale(column(axes, axis), Math.abs(record.number(40))));
  return sweep > 0 ? conic({ centre: mapPoint(axes, record.point(10)), u, v }, from, sweep) : undefined;
}

function arc(record: DxfRecord): Shape {
  const [from, to] = [radians(record.number(50)), radians(record.number(51))];
  return circular(record, from, sweepOf(from, to, 0));
}

function ellipse(record: DxfRecord): Shape {
  const u = record.point(11);
  const v = scale(cross(column(axesOf(record), 2), u), record.number(40));
  const from = record.number(41, 0);
  return conic({ centre: record.point(10), u, v }, from, sweepOf(from, record.number(42, TURN), TURN));
}

/** A vertex's `extra` is the bulge of the segment that leaves it: the tangent of a quarter of its sweep. */
function bulged(vertices: { point: Vec3; extra: number }[], closed: boolean): Path | undefined {
  const segments: Segment[] = [];
  for (let i = 0; i < vertices.length - (closed ? 0 : 1); i++) {
    const [{ point: from, extra: bulge }, { point: to }] = [vertices[i], vertices[(i + 1) % vertices.length]];
    if (distance(from, to) < 1e-9) continue;
    if (Math.abs(bulge) < 1e-7) segments.push({ type: "line", to });
    else
      segments.push({
        type: "arc",
        via: along(scale(add(from, to), 0.5), cross(subtract(to, from), Z), bulge / 2),
        to,
      });
  }
  return segments.length ? { type: "path", start: vertices[0].point, segments } : undefined;
}

function flatPolyline(record: DxfRecord, vertices: { point: Vec3; extra: number }[], elevation: number): Shape {
  for (const { point } of vertices) point[2] = elevation;
  const path = bulged(vertices, (record.number(70, 0) & CLOSED) !== 0);
  const axes = axesOf(record);
  return path && axes !== IDENTITY ? mapCurve(path, axes) : path;
}

function heavyPolyline(record: DxfRecord): Shape {
  const flags = record.number(70, 0);
  const vertices = (record.vertices ?? [])
    .filter((vertex) => !(vertex.number(70, 0) & VERTEX_OF_SPLINE_FRAME))
    .map((vertex) => ({ point: vertex.point(10), extra: flags & POLYLINE_3D ? 0 : vertex.number(42, 0) }));
  if (flags & POLYLINE_3D) return bulged(vertices, (flags & CLOSED) !== 0);
  return flatPolyline(record, vertices, record.number(30, 0) || (vertices[0]?.point[2] ?? 0));
}

function fittedSpline(record: DxfRecord): Shape {
  const all = record.points(11).map(({ point }) => point);
  const points = all.filter((point, i) => i === 0 || distance(point, all[i - 1]) > 0);
  const closed = (record.number(70, 0) & CLOSED) !== 0;
  if (closed && points.length > 1 && distance(points[0], points[points.length - 1]) === 0) points.pop();
  const [start, end] = [12, 13].map((code) => record.point(code, ORIGIN)).map((v) => (norm(v) ? unit(v) : undefined));
  return points.length > 1 ? splineThrough(points, closed, start, end) : undefined;
}

function spline(record: DxfRecord): Shape {
  const controls = record.points(10);
  if (controls.length === 0) return fittedSpline(record);
  const [knots, weights] = [record.numbers(40), record.numbers(41)];
  const degree = record.number(71, knots.length - controls.length - 1);
  if (!Number.isInteger(degree) || degree < 1 || degree > MAX_DEGREE) {
    throw record.error(`has degree ${degree}; 1 to ${MAX_DEGREE} can be read`);
  }
  if (knots.length !== controls.length + degree + 1 || knots.some((knot, i) => knot < knots[i - 1])) {
    throw record.error(`needs ${controls.length + degree + 1} knots in rising order; it has ${knots.length}`);
  }
  if (weights.length && (weights.length !== controls.length || weights.some((weight) => weight <= 0))) {
    throw record.error("needs one positive weight for each control point");
  }
  const poles = controls.map(({ point }, i) => [...scale(point, weights[i] ?? 1), weights[i] ?? 1]);
  return nurbsPath({ degree, poles, knots });
}

const READERS = new Map<string, (record: DxfRecord) => Shape>([
  ["LINE", (record) => polyline([record.point(10), record.point(11)])],
  ["CIRCLE", (record) => circular(record, 0, TURN)],
  ["ARC", arc],
  ["ELLIPSE", ellipse],
  ["LWPOLYLINE", (record) => flatPolyline(record, record.points(10, 42), record.number(38, 0))],
  ["POLYLINE", heavyPolyline],
  ["SPLINE", spline],
]);

/** The entity's curve in the axes of its block, or else what to call the thing that was left out. */
export function curveOf(record: DxfRecord): Path | Circle | string {
  if (record.type === "POLYLINE" && record.number(70, 0) & POLYLINE_MESH) return "POLYLINE meshes";
  const read = READERS.get(record.type);
  return read ? (read(record) ?? `${record.type} of no size`) : record.type;
}

/** Where an INSERT puts each copy of a block whose base point `baseOf` gives. */
export function placements(record: DxfRecord, baseOf: () => Vec3): { copies: number; matrixOf(copy: number): Matrix } {
  const [columns, rows] = [70, 71].map((code) => Math.max(1, Math.floor(record.number(code, 1))));
  const [across, up] = [record.number(44, 0), record.number(45, 0)];
  // A factor of zero is how some programs write one that is not set.
  const sized = scaling([41, 42, 43].map((code) => record.number(code, 1) || 1) as Vec3);
  const placed = [rotation(Z, record.number(50, 0)), translation(record.point(10, ORIGIN)), axesOf(record)].reduce(
    compose,
  );
  const matrixOf = (copy: number): Matrix => {
    const step = translation([across * (copy % columns), up * Math.floor(copy / columns), 0]);
    return [translation(scale(baseOf(), -1)), sized, step, placed].reduce(compose);
  };
  return { copies: columns * rows, matrixOf };
}
