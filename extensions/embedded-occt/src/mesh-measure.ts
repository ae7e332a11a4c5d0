import { cornersOf, type Mesh, nextCorner, pointAt, pointsOf } from "#protocol/mesh";
import { add, areaVector, boxOf, cross, dot, norm, ORIGIN, scale, subtract, type Vec3 } from "#protocol/vector";
import type { Mass, Measures } from "./kernel/measure.ts";

/** Counts the edges, and tells whether each is run as often one way as the other, which a volume needs. */
function edgesOf(mesh: Mesh): { edges: number; closed: boolean } {
  const vertices = mesh.positions.length / 3;
  const codes = new Float64Array(mesh.triangles.length);
  mesh.triangles.forEach((from, corner) => {
    const to = mesh.triangles[nextCorner(corner)];
    codes[corner] = 2 * (Math.min(from, to) * vertices + Math.max(from, to)) + Number(from > to);
  });
  codes.sort();
  let [edges, balance, closed] = [0, 0, codes.length > 0];
  codes.forEach((code, index) => {
    balance += code % 2 ? 1 : -1;
    if (Math.floor(code / 2) === Math.floor(codes[index + 1] / 2)) return;
    edges++;
    closed &&= balance === 0;
  });
  return { edges, closed };
}

/** Visits the tetrahedron between each triangle and the first vertex, in coordinates taken from that vertex. */
function eachTetrahedron(mesh: Mesh, visit: (corners: Vec3[], volume: number) => void): void {
  const apex = pointAt(mesh.positions, 0);
  for (let triangle = 0; triangle < mesh.triangles.length / 3; triangle++) {
    const corners = cornersOf(mesh, triangle).map((corner) => subtract(corner, apex));
    visit(corners, dot(corners[0], cross(corners[1], corners[2])) / 6);
  }
}

export function measureMesh(mesh: Mesh): Measures {
  let [volume, area] = [0, 0];
  eachTetrahedron(mesh, (corners, part) => {
    volume += part;
    area += norm(areaVector(corners));
  });
  const { edges, closed } = edgesOf(mesh);
  const faces = mesh.triangles.length / 3;
  return { kind: "mesh", ...boxOf(pointsOf(mesh.positions)), ...(closed && { volume }), area, faces, edges };
}

export function massOfMesh(mesh: Mesh): Mass {
  let [volume, moment] = [0, ORIGIN];
  const second = [0, 1, 2].map((): Vec3 => [0, 0, 0]);
  eachTetrahedron(mesh, (corners, part) => {
    const sum = corners.reduce(add);
    volume += part;
    moment = add(moment, scale(sum, part / 4));
    for (const point of [...corners, sum]) {
      for (let row = 0; row < 3; row++) second[row] = add(second[row], scale(point, (point[row] * part) / 20));
    }
  });
  const centre = scale(moment, 1 / volume);
  const central = second.map((values, row) => subtract(values, scale(centre, centre[row] * volume)));
  const trace = central[0][0] + central[1][1] + central[2][2];
  return {
    centroid: add(centre, pointAt(mesh.positions, 0)),
    inertia: central.map((values, row) => values.map((value, col) => (row === col ? trace : 0) - value) as Vec3),
  };
}
