import fc from "fast-check";
import { expect, test } from "vitest";
import { checkMesh } from "../server/src/engineering/dfm/check.ts";
import { mayBePlate, plateMesh } from "../server/src/engineering/dfm/plate.ts";
import { BUILT_IN } from "../server/src/engineering/dfm/rules.ts";
import {
  between,
  circle,
  cut,
  fillet,
  pose,
  posed,
  prism,
  rectangle,
  rod,
  rulesOf,
  turned,
  workshop,
} from "./dfm-shapes.ts";

const { make, ask, check } = await workshop();
const grid = (radius, inset) =>
  Array.from({ length: 36 }, (_, i) => circle(inset + 10 * (i % 6), inset + 10 * Math.floor(i / 6), radius));

async function ownMesh(id, process = "milling") {
  const [entity] = (await ask("measure", { targets: [id] })).entities;
  const { faces } = await ask("flats", { target: id });
  return mayBePlate(entity) ? plateMesh(entity, faces, 0.1, BUILT_IN.get(process)) : undefined;
}

test("a plate meshed from its profile gives the report that the kernel's mesh gives", () =>
  fc.assert(
    fc.asyncProperty(between(1, 4.9), between(5, 9), between(1, 9), pose, async (radius, inset, corner, matrix) => {
      const plate = prism(rectangle(0, 0, 100, 70), 7, [...grid(radius, inset + 1), rectangle(75, 20, 90, 50)]);
      const id = await make(plate, fillet({ parallel: [0, 0, 1] }, Math.min(corner, 7)), posed(matrix));
      const { report } = checkMesh(await ownMesh(id), BUILT_IN.get("milling"), 0.1);
      const figures = ({ measured, violations, advice }) => [
        measured,
        rulesOf(violations),
        rulesOf(advice),
        violations[0]?.measured,
      ];
      expect(figures(report)).toEqual(figures(await check(id)));
      expect(report.measured.holes).toBe(36);
    }),
    { seed: 5, numRuns: 5, endOnFailure: true },
  ));

test("holes that stand clear are left out of the mesh, and the report is the same", async () => {
  const hole = fc.tuple(between(0.2, 3.5), between(-1.4, 1.4), between(-1.4, 1.4));
  const holes = fc.array(hole, { minLength: 36, maxLength: 36 });
  const process = fc.constantFrom(...BUILT_IN.keys());
  await fc.assert(
    fc.asyncProperty(holes, between(5.5, 9), between(1, 9), process, pose, async (all, inset, height, name, matrix) => {
      // Odd radii keep figures from falling on a tie in rounding.
      const discs = all.map(([r, x, y], i) =>
        circle(inset + x + 10 * (i % 6), inset + y + 10 * Math.floor(i / 6), r + 0.00137),
      );
      const plate = prism(rectangle(0, 0, 100, 70), height, [...discs, rectangle(inset + 55.5, 20, 90, 50)]);
      const id = await make(plate, inset > 7 ? fillet({ parallel: [0, 0, 1] }, 6) : [], posed(matrix));
      const mesh = await ownMesh(id, name);
      expect(mesh.clear.length).toBeGreaterThan(0);
      const figures = ({ measured, violations, advice, not_checked }) => [
        measured,
        not_checked,
        [...violations, ...advice].map(({ message }) => message),
      ];
      expect(figures(checkMesh(mesh, BUILT_IN.get(name), 0.1).report)).toEqual(figures(await check(id, name)));
    }),
    { seed: 6, numRuns: 12, endOnFailure: true },
  );
});

test.each([
  ["slants", rod([80, 30, -1], [0.02, 0, 10], 3)],
  [
    "tapers",
    turned(
      [
        [0, -1],
        [3, -1],
        [3.02, 9],
        [0, 9],
      ],
      80,
      30,
    ),
  ],
  ["is blind", rod([80, 30, 1], [0, 0, 10], 3)],
])("a plate with one hole that %s is left to the kernel", async (_, tool) => {
  expect(await ownMesh(await make(prism(rectangle(0, 0, 100, 70), 7, grid(2, 8)), cut(tool)))).toBeUndefined();
});
