import { cornersOf } from "#protocol/mesh";
import { along, distance, dot, norm, radians, scale, subtract, unit, type Vec3 } from "#protocol/vector";
import { nextCorner, SHARP, triangleOf } from "./facets.ts";
import { canSee, OPPOSED } from "./leeway.ts";
import type { Solid } from "./solid.ts";
import { isConvexRound, isKnown } from "./surfaces.ts";
import { distanceToEdge, nearestOfTriangles, pierce } from "./triangles.ts";

export type Span = [Vec3, Vec3];

/** How far a facet's normal may stray from its surface's. */
const FACETING = radians(8);

const angleBetween = (a: Vec3, b: Vec3): number => Math.acos(Math.max(-1, Math.min(1, dot(a, b))));

/** The triangles that meet at a point of `triangle`, each with the angle that it fills there. */
function meetingAt({ facets }: Solid, triangle: number, point: Vec3): { triangle: number; angle: number }[] {
  const corners = cornersOf(facets.mesh, triangle);
  const corner = corners.findIndex((each) => distance(each, point) <= facets.noise);
  if (corner >= 0) {
    return Array.from(facets.around(3 * triangle + corner), (each) => {
      const side = (end: number): Vec3 => unit(subtract(facets.point(end), corners[corner]));
      const angle = angleBetween(side(nextCorner(each)), side(nextCorner(nextCorner(each))));
      return { triangle: triangleOf(each), angle };
    });
  }
  const edges = [0, 1, 2].filter((edge) => distanceToEdge(corners, edge, point) <= facets.noise);
  const triangles = [triangle, ...edges.map((edge) => facets.beside(3 * triangle + edge))];
  return triangles.filter((each) => each >= 0).map((each) => ({ triangle: each, angle: Math.PI }));
}

/**
 * How a span ends. At a `neck` no step along the surface shortens it. At a `brink` one would, but only past the end
 * of the face. Anywhere else the span is just one of many across a wall or a corner, and not the thinnest.
 */
function endOf(solid: Solid, triangle: number, point: Vec3, toward: Vec3, far: number): "neck" | "brink" | undefined {
  const { facets } = solid;
  const own = solid.patchOf(triangle);
  let [end, outward]: ["neck" | "brink", number] = ["neck", 0];
  for (const { triangle: other, angle } of meetingAt(solid, triangle, point)) {
    outward += angle * dot(facets.normal(other), toward);
    const shortens = cornersOf(facets.mesh, other).some((corner) => {
      const step = subtract(corner, point);
      return dot(step, toward) > 1e-4 * norm(step) + 2 * facets.noise;
    });
    if (!shortens) continue;
    const patch = solid.patchOf(other);
    if (patch === own) return undefined;
    const goesOn = -dot(facets.normal(other), facets.normal(far)) > Math.cos(OPPOSED);
    const roundsOff = !isKnown(patch.surface) || isConvexRound(patch.surface);
    if (goesOn && (!roundsOff || isConvexRound(own.surface))) return undefined;
    end = "brink";
  }
  return end === "neck" && outward >= 0 ? undefined : end;
}

/** The nearest points of two triangles, if they are the thinnest place of a wall: a neck, or a taper's thin end. */
export function thinnestSpan(solid: Solid, a: number, b: number, reach: number, tapers: boolean): Span | undefined {
  const { facets } = solid;
  const taper = facets.taper(a, b);
  const leeway = tapers && taper <= OPPOSED ? solid.leeway.any : solid.leeway.neck;
  if (taper > Math.min(radians(89), leeway[a] + leeway[b])) return undefined;
  if (!canSee(facets, a, b, leeway[a], reach) || !canSee(facets, b, a, leeway[b], reach)) return undefined;
  const [inward, outward] = [scale(facets.normal(a), -1), facets.normal(b)];
  const [from, to] = nearestOfTriangles(cornersOf(facets.mesh, a), cornersOf(facets.mesh, b));
  const length = distance(from, to);
  if (length >= reach || length <= 5 * facets.noise) return undefined;
  const toward = unit(subtract(to, from));
  const [leaving, arriving] = [angleBetween(toward, inward), angleBetween(toward, outward)];
  const stray = facets.noise / length;
  if (leaving > leeway[a] + stray || arriving > leeway[b] + stray) return undefined;
  if (Math.max(leaving, arriving) > radians(89)) return undefined;
  const start = endOf(solid, a, from, toward, b);
  const end = start && endOf(solid, b, to, scale(toward, -1), a);
  if (!end) return undefined;
  if (start === "neck" && end === "neck") return [from, to];
  const curved = [a, b].filter((each) => solid.patchOf(each).surface.type !== "plane").length;
  const askew = leaving + arriving - taper;
  return tapers && taper <= OPPOSED && askew <= radians(1) + curved * FACETING ? [from, to] : undefined;
}

/** A wire or a tapered pin has no neck, so a free-form facet is also measured straight through to one opposite it. */
export function straightSpan(solid: Solid, a: number, b: number, reach: number): Span | undefined {
  const { facets, leeway } = solid;
  if (facets.taper(a, b) > Math.min(leeway.any[a] + leeway.any[b], 2.5 * FACETING)) return undefined;
  if (!canSee(facets, a, b, 0, reach)) return undefined;
  const inward = scale(facets.normal(a), -1);
  const centre = facets.centroid(a);
  const atEdges = [3 * a, 3 * a + 1, 3 * a + 2].filter((edge) => facets.bends[edge] > SHARP);
  const starts = atEdges.map((edge) => {
    const middle = scale(along(...facets.ends(edge), 1), 0.5);
    return along(middle, subtract(centre, middle), 0.002);
  });
  let best: Span | undefined;
  for (const start of [centre, ...starts]) {
    const length = pierce(cornersOf(facets.mesh, b), start, inward) ?? 0;
    if (length > 5 * facets.noise && length < (best ? distance(...best) : reach)) {
      best = [start, along(start, inward, length)];
    }
  }
  return best;
}
