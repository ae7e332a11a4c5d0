import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { polygon } from "#protocol/curves";
import {
  ASKEW,
  between,
  block,
  chamfer,
  circle,
  cut,
  fillet,
  join,
  outline,
  pose,
  posed,
  prism,
  rectangle,
  rod,
  rulesOf,
  turned,
  workshop,
} from "./dfm-shapes.ts";

const { make, check, checkFacets } = await workshop();
const TOP = { farthest: [0, 0, 1] };
const tan = (degrees) => Math.tan((degrees * Math.PI) / 180);
const aboutZ = (outer) => ({ ...turned([[0, 0]]), profile: { outer } });

/** Each has a thinnest wall of `t`. The size `s` runs from 0 to 1. */
const WALLS = {
  "a floor under a pocket": (t, s) => [block(0, 0, 0, 40 + 60 * s, 30, 12), cut(block(6, 6, t, 30, 24, 20))],
  "the thin side of an eccentric tube": (t, s) => [
    prism(circle(0, 0, 10 + 30 * s), 20, [circle(0.6, 0.8, 9 + 30 * s - t)]),
  ],
  "a concentric tube": (t, s) => [prism(circle(0, 0, 10 + 30 * s), 20, [circle(0, 0, 10 + 30 * s - t)])],
  "a ligament between two holes": (t, s) => [
    prism(rectangle(-40, -40, 40, 40), 8, [
      circle(0, 0, 2),
      circle(0.6 * (5 + 9 * s + t), 0.8 * (5 + 9 * s + t), 3 + 9 * s),
    ]),
  ],
  "a ligament beside the outline": (t, s) => [
    prism(rectangle(0, 0, 50, 40), 8, [circle(21, 2 + 9 * s + t, 2 + 9 * s)]),
  ],
  "a small spot on a big part": (t, s) => [
    block(0, 0, 0, 400, 300, 60),
    cut(rod([77 + 200 * s, 133, t], [0, 0, 80], 0.75)),
  ],
  "a floor under a drill point": (t, s) => [
    block(-20, -20, 0, 20, 20, 20),
    cut(
      turned([
        [0, t],
        [2 + s, t + (2 + s) * tan(31)],
        [2 + s, 30],
        [0, 30],
      ]),
    ),
  ],
  "two holes that cross": (t, s) => [
    block(-20, -20, -20, 20, 20, 20),
    cut(rod([0, 0, -30], [0, 0, 60], 3)),
    cut(rod([-30, 5 + 2 * s + t, 1], [60, 0, 10], 2 + 2 * s)),
  ],
  "a pocket's corner beside a side": (t, s) => [
    prism(rectangle(0, 0, 50, 50), 10, [
      outline([
        [20, t],
        [30 + 9 * s, 20],
        [20, 30],
        [10, 20],
      ]),
    ]),
  ],
  "pockets corner to corner": (t, s) => [
    prism(rectangle(-30, -30, 30, 30), 6 + 9 * s, [rectangle(-15, -15, 0, 0), rectangle(0.6 * t, 0.8 * t, 15, 15)]),
  ],
  "a pin": (t, s) => [block(-10, -10, 0, 10, 10, 8), join(rod([1, 2, 8], [0, 0, 4 + 9 * s], t / 2))],
  "the top of a drafted rib": (t, s) => [
    prism(
      outline([
        [-20, -8],
        [20, -8],
        [20, 0],
        [t + s + 0.2, 0],
        [t, 15],
        [0, 15],
        [-s - 0.2, 0],
        [-20, 0],
      ]),
      30,
    ),
  ],
  "the sides of a cross-drilled shaft": (t, s) => [
    prism(circle(0, 0, 5 + 3 * s), 40),
    cut(rod([-20, 0, 17], [40, 0, 0], 5 + 3 * s - t)),
  ],
};

const FREE_FORM = {
  "a drafted cup": (t, s) => {
    const [r, shift] = [8 + 5 * s, t * Math.hypot(1, 0.1)];
    return [
      turned([
        [0, 0],
        [r, 0],
        [r + 2, 20],
        [r + 2 - shift, 20],
        [r + 0.5 - shift, 5],
        [0, 5],
      ]),
    ];
  },
  "a wire ring": (t, s) => [aboutZ({ type: "circle", centre: [6 + 4 * s, 0, 0], normal: [0, 1, 0], radius: t / 2 })],
  "the tip of a tapered pin": (t, s) => [
    turned([
      [0, 0],
      [t / 2 + 0.3 + s / 2, 0],
      [t / 2, 20],
      [0, 20],
    ]),
  ],
};

const holds = (build, checks, numRuns) =>
  fc.assert(
    fc.asyncProperty(between(0.4, 2.6), between(0, 1), pose, async (t, s, matrix) => {
      const id = await make(...build(t, s), posed(matrix));
      for (const [how, slack] of checks) {
        const { measured, violations } = await how(id);
        expect(Math.abs(measured.min_wall_mm - t), `${how.name}: ${measured.min_wall_mm}`).toBeLessThanOrEqual(
          slack + 1e-9,
        );
        if (Math.abs(t - 1.5) > slack) expect(rulesOf(violations).includes("min_wall")).toBe(t < 1.5);
      }
    }),
    { seed: 17, numRuns, endOnFailure: true },
  );

describe("a wall of known thickness, in any pose", () => {
  test.each(Object.entries(WALLS))("%s", (_, build) =>
    holds(
      build,
      [
        [check, 0],
        [checkFacets, 0.02],
      ],
      5,
    ),
  );
  test.each(Object.entries(FREE_FORM))("%s", (_, build) => holds(build, [[check, 0.02]], 2));
  test.each(Object.entries({ ...WALLS, ...FREE_FORM }))("%s passes exactly at the limit", async (_, build) => {
    expect(rulesOf((await check(await make(...build(1.5, 0.4), posed(ASKEW)))).violations)).not.toContain("min_wall");
  });
});

describe("what is no thin wall", () => {
  const plate = block(-20, -20, 0, 20, 20, 3);
  const sunk = (half) =>
    cut(
      turned([
        [0, -1],
        [2, -1],
        [2, 0.2],
        [2 + 3.8 * tan(half), 4],
        [0, 4],
      ]),
    );
  test.each([
    [
      "a 15 degree lead-in on a tube",
      2,
      [
        turned([
          [8, 0],
          [10, 0],
          [10, 18],
          [10 - 2.5 * tan(15), 20.5],
          [8, 20.5],
        ]),
      ],
    ],
    ["chamfers", 3, [plate, chamfer({}, 1.2)]],
    ["a large round on one edge", 3, [plate, fillet(TOP, 2.5)]],
    ["rounds on every edge", 3, [plate, fillet({}, 1.2)]],
    ["a round on a disc", 3, [prism(circle(0, 0, 15), 3), fillet(TOP, 2.5)]],
    ["a deep 90 degree countersink", 3, [plate, sunk(45)]],
    ["a deep 120 degree countersink", 3, [plate, sunk(60)]],
    [
      "a 30 degree chamfer on a disc",
      3,
      [
        turned([
          [0, 0],
          [9, 0],
          [9, 0.5],
          [9 - 2.5 / tan(30), 3],
          [0, 3],
        ]),
      ],
    ],
    [
      "a 30 degree point",
      10,
      [
        prism(
          outline([
            [0, 0],
            [40, 0],
            [40, 40 * tan(30)],
          ]),
          10,
        ),
      ],
    ],
    [
      "a slit between offset halves",
      6,
      [
        prism(
          outline([
            [-20, -9],
            [20, -9],
            [20, 20],
            [0.2, 20],
            [0.2, 0],
            [0, 0],
            [0, 1],
            [-20, 1],
          ]),
          6,
        ),
      ],
    ],
  ])("%s", async (_, wall, steps) => {
    const id = await make(...steps, posed(ASKEW));
    for (const report of [await check(id), await checkFacets(id, 0.01)]) {
      expect(Math.abs(report.measured.min_wall_mm - wall), JSON.stringify(report.measured)).toBeLessThan(0.021);
      expect(report.violations).toEqual([]);
      expect(rulesOf(report.advice)).not.toContain("knife_edge");
    }
  });

  test("a knife edge is reported apart, with its angle", async () => {
    const report = await check(
      await make(
        prism(
          outline([
            [0, 0],
            [60, 0],
            [60, 60 * tan(10)],
          ]),
          8,
        ),
        posed(ASKEW),
      ),
    );
    expect(report).toMatchObject({
      pass: true,
      measured: { min_wall_mm: 8 },
      advice: [{ rule: "knife_edge", measured: 10 }],
    });
  });
});

test("a blade that is thin even at its root fails", async () => {
  const blade = outline([
    [0, 0],
    [60, 0],
    [60, 20],
    [40, 20],
    [40, 1],
  ]);
  const report = await check(await make(prism(blade, 20), posed(ASKEW)));
  expect(report.violations).toMatchObject([{ rule: "min_wall", measured: 1 }]);
});

test("a drafted rib with a rounded top is still a thin wall", async () => {
  const rib = outline([
    [-20, -8],
    [20, -8],
    [20, 0],
    [1.5, 0],
    [1, 15],
    [0, 15],
    [-0.5, 0],
    [-20, 0],
  ]);
  const report = await check(await make(prism(rib, 30), fillet({ farthest: [0, 1, 0], parallel: [0, 0, 1] }, 0.4)));
  // The flats end one tangent length below the top.
  const drop = 0.4 * tan(45 - (Math.atan(1 / 30) * 90) / Math.PI);
  expect(report.measured.min_wall_mm).toBeCloseTo(1 + drop / 15, 1.8);
});

test("a violation says where the wall is", async () => {
  const { violations } = await check(await make(block(0, 0, 0, 90, 60, 20), cut(rod([70, 20, 1.2], [0, 0, 30], 1))));
  expect(violations).toMatchObject([{ rule: "min_wall", measured: 1.2, limit: 1.5, count: 1 }]);
  expect(Math.hypot(violations[0].at[0] - 70, violations[0].at[1] - 20)).toBeLessThan(1.01);
  expect(violations[0].at[2]).toBe(0.6);
});

test("SketchUp's 24-sided circles are measured as circles", async () => {
  const ring = (x, radius, phase) =>
    polygon(
      Array.from({ length: 24 }, (_, i) => [
        x + radius * Math.cos((i * Math.PI) / 12 + phase),
        radius * Math.sin((i * Math.PI) / 12 + phase),
        0,
      ]),
    );
  const id = await make(prism(ring(0, 50, 0.13), 20, [ring(2, 46.8, 0.05)]), posed(ASKEW));
  for (const report of [await check(id), await checkFacets(id)]) {
    expect(report.measured).toEqual({ min_wall_mm: 1.2, min_hole_to_edge_mm: null, holes: 1 });
  }
});
