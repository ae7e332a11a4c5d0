import type { Mesh } from "#protocol/mesh";
import { nextCorner } from "#protocol/mesh";
import type { Surface } from "#protocol/shapes";
import { boxSize, norm, radians } from "#protocol/vector";
import { Facets, SHARP, triangleOf } from "../dfm/facets.ts";
import { boundsOf } from "./bounds.ts";
import type { Colour } from "./style.ts";

export interface Look {
  colour: Colour;
  opacity: number;
  /** On the face of a cut: which way its hatching leans. */
  hatch?: 1 | -1;
}

/** A mesh made ready to draw from any side. Its vertices are doubled along creases, so that each has one normal. */
export interface Body extends Look {
  positions: Float64Array;
  normals: Float32Array;
  triangles: Uint32Array;
  /** Whether only the outside of its triangles can be seen. */
  closed: boolean;
  /** Pairs of vertices: creases, open borders and curves. */
  edges: number[];
  /** Pairs of vertices: the creases again, as the face on their other side has them. */
  twinEdges: number[];
  /** Pairs of vertices: where one face runs smoothly into another. */
  tangents: number[];
  /** Two vertices and two triangles each: the gentle bends, any of which may be a silhouette. */
  folds: number[];
}

const FLAT = radians(0.05);
/** The facets of two faces that touch smoothly still turn by a step of the mesher. */
const TANGENT = radians(17);
/** A bend that would bulge by this share of the body, were it a curve, is an edge: a shallow roof has a ridge. */
const MAX_BULGE = 0.006;

const radiusOf = (surface: Surface): number | undefined => ("radius" in surface ? surface.radius : undefined);

function joinAt(facets: Facets, edge: number, size: number): "smooth" | "tangent" | "crease" {
  const { faceIds, surfaces, positions: p, triangles } = facets.mesh;
  const one = triangleOf(edge);
  const other = facets.beside(edge);
  const bend = Math.abs(facets.bends[edge]);
  if (faceIds && surfaces) {
    if (faceIds[one] === faceIds[other]) return "smooth";
    const [a, b] = [surfaces[faceIds[one]], surfaces[faceIds[other]]];
    if (bend > (a.type === "plane" && b.type === "plane" ? FLAT : TANGENT)) return "crease";
    return a.type === b.type && radiusOf(a) === radiusOf(b) ? "smooth" : "tangent";
  }
  if (bend < FLAT) return "smooth";
  if (bend > SHARP) return "crease";
  const from = 3 * triangles[edge];
  const to = 3 * triangles[nextCorner(edge)];
  const length = Math.sqrt((p[to] - p[from]) ** 2 + (p[to + 1] - p[from + 1]) ** 2 + (p[to + 2] - p[from + 2]) ** 2);
  const width = (2 * Math.min(facets.areas[one], facets.areas[other])) / length;
  return (width * bend) / 8 > MAX_BULGE * size ? "crease" : "smooth";
}

/** Numbers the fans of corners that no edge parts. */
function fansOf({ twins }: Facets, parted: Uint8Array): { fans: Uint32Array; count: number } {
  const fans = new Int32Array(twins.length).fill(-1);
  let count = 0;
  for (let corner = 0; corner < fans.length; corner++) {
    if (fans[corner] >= 0) continue;
    fans[corner] = count;
    for (let at = corner; !parted[at]; ) {
      at = nextCorner(twins[at]);
      if (fans[at] >= 0) break;
      fans[at] = count;
    }
    for (let at = corner; !parted[nextCorner(nextCorner(at))]; ) {
      at = twins[nextCorner(nextCorner(at))];
      if (fans[at] >= 0) break;
      fans[at] = count;
    }
    count++;
  }
  return { fans: new Uint32Array(fans.buffer), count };
}

/** Weighing by area keeps a flat face flat beside a fillet, and by angle keeps a cylinder free of streaks. */
function fillVertices(facets: Facets, fans: Uint32Array, positions: Float64Array, normals: Float32Array): void {
  const { positions: p, triangles } = facets.mesh;
  for (let corner = 0; corner < fans.length; corner++) {
    const triangle = triangleOf(corner);
    const at = 3 * triangles[corner];
    const next = 3 * triangles[nextCorner(corner)];
    const last = 3 * triangles[nextCorner(nextCorner(corner))];
    let product = 0;
    for (let axis = 0; axis < 3; axis++) product += (p[next + axis] - p[at + axis]) * (p[last + axis] - p[at + axis]);
    const weight = facets.areas[triangle] * Math.atan2(2 * facets.areas[triangle], product) + 1e-12;
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * fans[corner] + axis] = p[at + axis];
      normals[3 * fans[corner] + axis] += weight * facets.normals[3 * triangle + axis];
    }
  }
  for (let i = 0; i < normals.length; i += 3) {
    const length = Math.sqrt(normals[i] ** 2 + normals[i + 1] ** 2 + normals[i + 2] ** 2) || 1;
    for (let axis = 0; axis < 3; axis++) normals[i + axis] /= length;
  }
}

export function bodyOf(mesh: Mesh, look: Look): Body {
  const facets = new Facets(mesh);
  const { twins, bends } = facets;
  const size = norm(boxSize(boundsOf([mesh.positions])));
  const parted = new Uint8Array(twins.length);
  const found = { crease: [...facets.open], tangent: [] as number[], smooth: [] as number[] };
  for (const edge of facets.open) parted[edge] = 1;
  for (let edge = 0; edge < twins.length; edge++) {
    if (twins[edge] < edge) continue;
    const join = joinAt(facets, edge, size);
    if (join === "crease") parted[edge] = parted[twins[edge]] = 1;
    else if (Math.abs(bends[edge]) > FLAT) found.smooth.push(edge);
    if (join !== "smooth") found[join].push(edge);
  }
  const { fans, count } = fansOf(facets, parted);
  const lines = mesh.lines ?? [];
  const positions = new Float64Array(lines.reduce((sum, line) => sum + line.length, 3 * count));
  const normals = new Float32Array(positions.length);
  fillVertices(facets, fans, positions, normals);

  const [edges, twinEdges, tangents, folds]: number[][] = [[], [], [], []];
  for (const edge of found.crease) {
    edges.push(fans[edge], fans[nextCorner(edge)]);
    if (twins[edge] >= 0) twinEdges.push(fans[twins[edge]], fans[nextCorner(twins[edge])]);
  }
  for (const edge of found.tangent) tangents.push(fans[edge], fans[nextCorner(edge)]);
  for (const edge of found.smooth)
    folds.push(fans[edge], fans[nextCorner(edge)], triangleOf(edge), facets.beside(edge));
  let vertex = count;
  for (const line of lines) {
    positions.set(line, 3 * vertex);
    for (let i = 1; i < line.length / 3; i++) edges.push(vertex + i - 1, vertex + i);
    vertex += line.length / 3;
  }
  const closed = !facets.open.length && facets.volume > 0;
  return { ...look, positions, normals, triangles: fans, closed, edges, twinEdges, tangents, folds };
}
