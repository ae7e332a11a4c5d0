import fc from "fast-check";
import { expect, test } from "vitest";
import { IDENTITY, rotation, translation } from "#protocol/matrix";
import { cornersOf, mapMesh } from "#protocol/mesh";
import { add, areaVector, dot, norm, ORIGIN, unit, X } from "#protocol/vector";
import { axesFrom, NAMED_VIEWS } from "./camera.ts";
import { Canvas } from "./canvas.ts";
import { write } from "./lettering.ts";
import { render } from "./render.ts";
import { bodiesOf } from "./scene.ts";
import { cutMesh } from "./section.ts";
import { INK } from "./style.ts";

const SEEDED = { seed: 7, numRuns: 40 };
const direction = fc
  .array(fc.integer({ min: -9, max: 9 }), { minLength: 3, maxLength: 3 })
  .filter((parts) => parts.some(Boolean))
  .map(unit);

/** A convex polygon in XY, from -height / 2 to height / 2. */
function prism(outline, height) {
  const n = outline.length;
  const positions = [-0.5, 0.5].flatMap((end) => outline.flatMap(([x, y]) => [x, y, end * height]));
  const triangles = outline.flatMap((_, i) => {
    const j = (i + 1) % n;
    return [i, j, n + j, i, n + j, n + i, ...(i && j ? [0, j, i, n, n + i, n + j] : [])];
  });
  return { positions: Float64Array.from(positions), triangles: Uint32Array.from(triangles) };
}
const block = (x, y, z, matrix = IDENTITY) =>
  mapMesh(
    prism(
      [0, 1, 2, 3].map((i) => [i % 3 ? x / 2 : -x / 2, i > 1 ? y / 2 : -y / 2]),
      z,
    ),
    matrix,
  );
const rod = (sides) =>
  prism(
    Array.from({ length: sides }, (_, i) => [Math.cos, Math.sin].map((f) => 30 * f((2 * Math.PI * i) / sides))),
    60,
  );
const bodies = (...meshes) => bodiesOf(meshes.map((mesh) => ({ mesh, solid: true })));
const trianglesOf = (mesh) => Array.from({ length: mesh.triangles.length / 3 }, (_, t) => cornersOf(mesh, t));

function draw(drawn, from) {
  const canvas = new Canvas(160, 160);
  const buffer = render(canvas, drawn, { ...axesFrom(from), pixelsPerMm: 1, offset: [80, 80, 0] }, 100);
  return { buffer, pixels: Buffer.from(canvas.pixels.buffer), red: (x, y) => canvas.pixels[3 * (160 * y + x)] };
}

test("a block covers the area of its shadow from any direction, with no crack between triangles", () => {
  fc.assert(
    fc.property(direction, (from) => {
      const { faces, columns } = draw(bodies(block(100, 60, 40)), from).buffer;
      const shadow = dot(from.map(Math.abs), [60 * 40, 100 * 40, 100 * 60]);
      expect(faces.filter(Boolean).length / 4 / shadow).toBeCloseTo(1, 1.5);
      const starts = faces.reduce((sum, face, i) => sum + Number(face && !faces[i - 1]), 0);
      expect(starts).toBe(new Set([...faces.keys()].filter((i) => faces[i]).map((i) => Math.floor(i / columns))).size);
    }),
    SEEDED,
  );
});

test("edges do not show through a skin half a pixel thick", () => {
  fc.assert(
    fc.property(direction, (from) => {
      const [skin, stud] = [block(100, 60, 40), block(20, 20, 39)];
      expect(draw(bodies(skin, stud), from).pixels.equals(draw(bodies(skin), from).pixels)).toBe(true);
    }),
    SEEDED,
  );
});

test("a part a kilometre from the origin looks the same", () => {
  const canvas = new Canvas(160, 160);
  const camera = { ...axesFrom(NAMED_VIEWS.front), pixelsPerMm: 1, offset: [80 - 1e6, 80, 1e6] };
  render(canvas, bodies(mapMesh(rod(48), translation([1e6, 1e6, 0]))), camera, 100);
  const near = draw(bodies(rod(48)), NAMED_VIEWS.front).pixels;
  expect(near.filter((value, i) => Math.abs(value - canvas.pixels[i]) > 8).length).toBe(0);
});

test("a faceted cylinder has two rims and a silhouette, and a hexagon or a shallow roof keeps its edges", () => {
  const edges = (mesh) => bodies(mesh)[0].edges.length / 2;
  expect(edges(rod(24))).toBe(48);
  expect(edges(rod(6))).toBe(18);
  const gable = [-50, 50, 50, 0, -50].map((x, i) => [x, [0, 0, 30, 38, 30][i]]);
  expect(edges(prism(gable, 120))).toBe(15);
  const { red } = draw(bodies(rod(48)), NAMED_VIEWS.front);
  const row = Array.from({ length: 160 }, (_, x) => red(x, 80));
  expect(Math.max(row[50], row[109])).toBeLessThan(90);
  expect(Math.max(...row.slice(54, 106).map((value, i) => Math.abs(value - row[53 + i])))).toBeLessThan(6);
});

test("a cut through the middle of a hollow block, in any pose, leaves a closed half", () => {
  fc.assert(
    fc.property(direction, direction, (normal, axis) => {
      const pose = rotation(axis, 40);
      const outer = block(100, 60, 40, pose);
      const inner = block(50, 30, 20, pose);
      const mesh = {
        positions: Float64Array.of(...outer.positions, ...inner.positions),
        triangles: Uint32Array.of(...outer.triangles, ...inner.triangles.toReversed().map((vertex) => vertex + 8)),
      };
      const { kept, cap } = cutMesh(mesh, { normal, level: 1e-7 }, true);
      const all = [...trianglesOf(kept), ...trianglesOf(cap)];
      expect(norm(all.map(areaVector).reduce(add, ORIGIN))).toBeLessThan(1e-4);
      const volume = all.reduce((sum, corners) => sum + dot(corners[0], areaVector(corners)) / 3, 0);
      expect(volume).toBeCloseTo((100 * 60 * 40 - 50 * 30 * 20) / 2, 1);
      expect(trianglesOf(cap).every((corners) => dot(areaVector(corners), normal) > -1e-9)).toBe(true);
    }),
    SEEDED,
  );
});

test("a curve is drawn, and cut into the pieces that stay; a surface gets no cap", () => {
  const lines = [Float64Array.of(-40, 0, 0.5, 40, 0, 0.5, 40, 0, 20, -40, 0, 20)];
  const curve = { positions: new Float64Array(), triangles: new Uint32Array(), lines };
  expect(draw(bodies(curve), NAMED_VIEWS.front).red(80, 79)).toBeLessThan(90);
  const cut = { normal: X, level: 10 };
  expect(cutMesh(curve, cut, false).kept.lines.map((line) => [...line])).toEqual([
    [-40, 0, 0.5, 10, 0, 0.5],
    [10, 0, 20, -40, 0, 20],
  ]);
  expect(cutMesh(rod(24), cut, false).cap).toBeUndefined();
});

test("every character of a label or caption has its own shape", () => {
  const words = `${Object.keys(NAMED_VIEWS).join("")}fromsection`.toUpperCase();
  const characters = new Set(`${words}XYZ0123456789.,-×mmcminft `);
  const shapes = [...characters].map((character) => {
    const canvas = new Canvas(20, 20);
    write(canvas, character, [3, 10], 12);
    canvas.ink(INK);
    return canvas.pixels.join();
  });
  expect(new Set(shapes).size).toBe(characters.size);
});
