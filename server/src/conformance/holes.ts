import type { Case, Probe } from "./probe.ts";

const { PI, tan } = Math;
const disc = (diameter: number): number => (PI * diameter ** 2) / 4;
const BLOCK = 60 * 40 * 20;

async function removedBy(t: Probe, args: object, expected: number): Promise<void> {
  await t.clear();
  await t.box("block", [60, 40, 20]);
  const { volume } = await t.call("create_holes", { id: "block", ...args });
  t.near(`what ${JSON.stringify(args)} removes`, BLOCK - volume, expected, t.faceted ? 0.03 * expected : 0.001);
}

export const HOLES: Case[] = [
  {
    name: "holes take their sizes from the standards",
    async run(t) {
      await removedBy(t, { size: "M6" }, 20 * disc(6.6));
      await removedBy(t, { size: "m8 x 1,25", type: "tapped", depth: 12 }, 12 * disc(6.8));
      await removedBy(t, { size: '1/4"-20', type: "tapped" }, 20 * disc(0.201 * 25.4));
      await removedBy(t, { size: "M6", type: "counterbore", fit: "close" }, 6.4 * disc(11) + 13.6 * disc(6.4));
      const cone = (wide: number, narrow: number, angle: number): number =>
        (PI * (wide ** 3 - narrow ** 3)) / 24 / tan((angle * PI) / 360) -
        (disc(narrow) * (wide - narrow)) / 2 / tan((angle * PI) / 360);
      await removedBy(t, { size: "M5", type: "countersink" }, 20 * disc(5.5) + cone(11.2, 5.5, 90));
      await removedBy(
        t,
        { diameter: 4, type: "countersink", head_diameter: 9, head_angle: 82 },
        20 * disc(4) + cone(9, 4, 82),
      );
    },
  },
  {
    name: "holes go at points, on a grid or on a bolt circle, from any side",
    async run(t) {
      await removedBy(t, { diameter: 3, grid: { columns: 4, rows: 3, pitch: 10 } }, 12 * 20 * disc(3));
      await removedBy(
        t,
        {
          diameter: 3,
          side: "front",
          points: [
            [10, 5],
            [50, 15],
          ],
        },
        2 * 40 * disc(3),
      );
      await removedBy(t, { diameter: 4, direction: [0, 1, -2], points: [[30, 15, 20]] }, 10 * Math.sqrt(5) * disc(4));
      await removedBy(
        t,
        {
          diameter: 4,
          side: "bottom",
          depth: 5,
          center: [20, 20],
          bolt_circle: { diameter: 20, count: 1, start_angle: 90 },
        },
        5 * disc(4),
      );
      const hole = 5 * disc(4);
      const centroid = [
        [30, 20],
        [20, 30],
        [10, 2.5],
      ].map(([whole, gone]) => (BLOCK * whole - hole * gone) / (BLOCK - hole));
      t.near("the centroid", (await t.call("measure", { id: "block" })).centroid, centroid);
    },
  },
  {
    name: "a hole goes through one wall unless told, and finds a lower surface",
    async run(t) {
      await t.box("tube", [40, 40, 40]);
      await t.box("bore", [60, 34, 34], [-10, 3, 3]);
      await t.call("boolean_operation", { operation: "difference", target_id: "tube", tool_ids: ["bore"] });
      let { volume } = await t.call("measure", { id: "tube" });
      const drills: [object, number][] = [
        [{ points: [[5, 20]] }, 3],
        [{ points: [[15, 20]], through_all: true }, 6],
        [{ points: [[25, 20, 3]], depth: 2 }, 2],
      ];
      for (const [args, length] of drills) {
        const drilled = await t.call("create_holes", { id: "tube", diameter: 5, ...args });
        t.near("what the hole removes", volume - drilled.volume, length * disc(5), t.faceted ? 2 : 0.001);
        ({ volume } = drilled);
      }
    },
  },
  {
    name: "a hole off the part, or a counterbore deeper than it, is refused",
    async run(t) {
      await t.box("sheet", [60, 40, 3]);
      await t.refused(
        "create_holes",
        {
          id: "sheet",
          size: "M4",
          points: [
            [10, 10],
            [70, 10],
          ],
        },
        /\[70,10,3\] mm misses "sheet"/,
      );
      await t.refused("create_holes", { id: "sheet", size: "M4", type: "counterbore" }, /4.4 deep.*only 3 thick/);
      await t.refused("create_holes", { id: "sheet", size: "M8x2" }, /pitches of 1.25, 1, 0.75/);
    },
  },
  {
    name: "a modelled thread removes its basic profile",
    async run(t) {
      // Each turn removes the groove's area times the path of its centroid. The groove widens linearly with depth.
      const groove = (from: number, fromWidth: number, to: number, toWidth: number): number =>
        (2 * PI * Math.abs(to - from) * (fromWidth * (2 * from + to) + toWidth * (from + 2 * to))) / 6;
      const [pitch, height] = [1.5, (1.5 * Math.sqrt(3)) / 2];
      await t.box("nut", [20, 20, 9]);
      const nut = await t.call("create_holes", { id: "nut", size: "M10", type: "tapped", modelled: true });
      const inside = groove(5, pitch / 8, 4.25, pitch / 8 + (0.75 * pitch) / height);
      t.near("what the nut loses", 3600 - nut.volume, 9 * disc(8.5) + 6 * inside, t.faceted ? 20 : 0.5);
      await t.call("create_component", {
        type: "cylinder",
        name: "stud",
        diameter: 10,
        height: 9,
        position: [50, 0, 0],
      });
      const stud = await t.call("create_holes", { id: "stud", size: "M10", type: "rod_thread" });
      const outside = groove(5, (7 * pitch) / 8, 5 - (5 * height) / 8, pitch / 4);
      t.near("the stud's volume", stud.volume, 9 * disc(10) - 6 * outside, t.faceted ? 20 : 0.5);
    },
  },
];
