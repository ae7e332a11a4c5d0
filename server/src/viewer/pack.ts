import { boxCentre, boxSize, norm, scale, subtract, type Vec3 } from "#protocol/vector";
import type { Body } from "../engineering/picture/body.ts";
import { boundsOf } from "../engineering/picture/bounds.ts";
import type { Sheet } from "../engineering/picture/sheet.ts";
import { RUNS, type Run, type SceneHead, VERTEX } from "./contract.ts";

const NUMBERS: Record<Run, (body: Body) => ArrayLike<number>> = {
  opaque: (body) => (body.opacity === 1 ? body.triangles : []),
  clear: (body) => (body.opacity < 1 ? body.triangles : []),
  edges: (body) => (body.triangles.length ? body.edges.concat(body.twinEdges) : []),
  curves: (body) => (body.triangles.length ? [] : body.edges),
};

/** A sheet's first view, laid out as the graphics card takes it. */
export function pack({ views: [{ bodies, from }], caption, marks }: Sheet): {
  head: Omit<SceneHead, "pages">;
  bytes: Buffer;
} {
  const box = boundsOf(bodies.map(({ positions }) => positions));
  const [centre, radius] = [boxCentre(box), norm(boxSize(box)) / 2 || 1];
  const total = (count: (body: Body) => number): number => bodies.reduce((sum, body) => sum + count(body), 0);
  const vertices = total(({ positions }) => positions.length / 3);
  const lengths = RUNS.map((run) => total((body) => NUMBERS[run](body).length));
  const buffer = new ArrayBuffer(vertices * VERTEX.bytes + 4 * lengths.reduce((sum, each) => sum + each));
  const [floats, signed, bytes] = [new Float32Array(buffer), new Int8Array(buffer), Buffer.from(buffer)];
  let at = 0;
  for (const { positions, normals, colour, opacity, hatch = 0 } of bodies) {
    for (let i = 0; i < positions.length; i += 3, at += VERTEX.bytes) {
      for (let axis = 0; axis < 3; axis++) {
        floats[at / 4 + axis] = (positions[i + axis] - centre[axis]) / radius;
        signed[at + VERTEX.normal + axis] = Math.round(127 * normals[i + axis]);
        bytes[at + VERTEX.colour + axis] = colour[axis];
      }
      signed[at + VERTEX.normal + 3] = 127 * hatch;
      bytes[at + VERTEX.colour + 3] = 255 * opacity;
    }
  }
  const numbers = new Uint32Array(buffer, at);
  let filled = 0;
  for (const run of RUNS) {
    let first = 0;
    for (const body of bodies) {
      const own = NUMBERS[run](body);
      for (let i = 0; i < own.length; i++) numbers[filled++] = first + own[i];
      first += body.positions.length / 3;
    }
  }
  const inBall = (point: Vec3): Vec3 => scale(subtract(point, centre), 1 / radius);
  const runs = Object.fromEntries(RUNS.map((run, index) => [run, lengths[index]])) as SceneHead["runs"];
  return { head: { caption, from, marks: marks.map((mark) => mark.map(inBall)), vertices, runs }, bytes };
}
