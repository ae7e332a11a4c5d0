import { radians, type Vec3 } from "#protocol/vector";
import type { Case, Probe, Reply } from "./probe.ts";

const step = (tool: string, args: object) => ({ tool, arguments: args });
const board = (name: string, dimensions: Vec3, position: Vec3) =>
  step("create_component", { type: "box", name, dimensions, position });

const volumes = (t: Probe, { entities }: Reply, expected: number[]): void =>
  t.near(
    "the volumes",
    entities.map(({ volume }) => volume),
    expected,
    0.01,
  );

/** Fuses the boards. That loses whatever they share, so the volume tells of overlaps as well as gaps. */
const fused = (t: Probe, target_id: string, ...tool_ids: string[]): Promise<Reply> =>
  t.call("boolean_operation", { operation: "union", target_id, tool_ids });

export const JOINTS: Case[] = [
  {
    name: "fingers share out the corner of boards that overlap",
    async run(t) {
      await t.box("side", [300, 12, 100]);
      await t.box("end", [18, 200, 100]);
      const corner = 18 * 12 * 100;
      const made = await t.call("create_finger_joint", { board1_id: "side", board2_id: "end", num_fingers: 5 });
      volumes(t, made, [360_000 - 0.4 * corner, 360_000 - 0.6 * corner]);
      t.solid(await fused(t, "side", "end"), { size: [300, 200, 100], volume: 720_000 - corner, faces: 8 });
    },
  },
  {
    name: "tails reach into a board that they only touch, and hold when pulled",
    async run(t) {
      await t.box("side", [282, 12, 100], [18, 0, 0]);
      await t.box("front", [18, 200, 100]);
      const made = await t.call("create_dovetail", { tail_id: "side", pin_id: "front", num_tails: 3, angle: 10 });
      const slope = Math.tan(radians(10));
      const tails = 3 * ((100 - 4 * 6) / 3 - 18 * slope) * 18 * 12;
      volumes(t, made, [282 * 1200 + tails, 360_000 - tails]);
      await t.call("transform_component", { id: "side", move_by: [6, 0, 0] });
      const wedged = 6 * (6 * slope) * 12 * 12;
      t.near("the volume once pulled", (await fused(t, "side", "front")).volume, 282 * 1200 + 360_000 - wedged, 0.01);
    },
  },
  {
    name: "a tenon fills its mortise, less the clearance",
    async run(t) {
      await t.box("leg", [45, 45, 700]);
      await t.box("rail", [400, 20, 80], [45, 10, 600]);
      const sizes = { width: 50, height: 8, depth: 30, clearance: 0.25 };
      const made = await t.call("create_mortise_tenon", { mortise_id: "leg", tenon_id: "rail", ...sizes });
      volumes(t, made, [45 * 45 * 700 - 50.5 * 8.5 * 30.25, 400 * 20 * 80 + 50 * 8 * 30]);
      t.solid(made.entities[1], { min: [15, 10, 600], faces: 11 });
    },
  },
  {
    name: "boards that cross are lapped, and a shelf is housed",
    async run(t) {
      await t.box("a", [300, 40, 20], [-150, 0, 0]);
      await t.box("b", [50, 300, 20], [0, -150, 0]);
      const lap = await t.call("create_housed_joint", { board_id: "a", housing_ids: ["b"] });
      volumes(t, lap, [240_000 - 20_000, 300_000 - 20_000]);
      await t.box("upright", [18, 250, 800], [500, 0, 0]);
      await t.box("shelf", [600, 250, 15], [518, 0, 400]);
      const dado = await t.call("create_housed_joint", { board_id: "shelf", housing_ids: ["upright"] });
      t.equal("the joint", dado.joint, "dado");
      volumes(t, dado, [606 * 250 * 15, 18 * 250 * 800 - 6 * 250 * 15]);
    },
  },
  {
    name: "boards that do not meet are refused with their distance",
    async run(t) {
      await t.box("side", [300, 12, 100], [20.5, 0, 0]);
      await t.box("end", [18, 200, 100]);
      await t.refused("create_dovetail", { tail_id: "side", pin_id: "end" }, /INVALID_ARGUMENT.* 2\.5 mm apart/);
    },
  },
  {
    name: "a drawer with four dovetailed corners and a grooved bottom is one build",
    async run(t) {
      const walls = ["front", "back", "left", "right"];
      const corners = ["left", "right"].flatMap((tail_id) => [
        step("create_dovetail", { tail_id, pin_id: "front", half_blind: true }),
        step("create_dovetail", { tail_id, pin_id: "back" }),
      ]);
      const made = await t.call("build", {
        steps: [
          board("front", [400, 18, 120], [0, 0, 0]),
          board("back", [400, 12, 120], [0, 438, 0]),
          board("left", [12, 420, 120], [0, 18, 0]),
          board("right", [12, 420, 120], [388, 18, 0]),
          board("bottom", [376, 420, 6], [12, 18, 10]),
          ...corners,
          step("create_housed_joint", { board_id: "bottom", housing_ids: walls, depth: 5 }),
        ],
      });
      const volume = (400 * 450 - 376 * 420) * 120 + 376 * 420 * 6;
      t.near(
        "the boards' volume",
        made.entities.reduce((sum, each) => sum + each.volume, 0),
        volume,
        0.01,
      );
      const rows = (await t.call("cut_list")).rows as Reply[];
      t.equal(
        "the cut list",
        rows.map((row) => [row.count, row.length, row.width, row.thickness]),
        [
          [1, 400, 120, 18],
          [2, 444, 120, 12],
          [1, 400, 120, 12],
          [1, 430, 386, 6],
        ],
      );
      t.solid(await fused(t, "bottom", ...walls), { min: [0, 0, 0], max: [400, 450, 120], volume, faces: 16 });
      await t.call("undo");
      await t.call("undo");
      t.equal("what one more undo leaves", (await t.call("get_model")).total, 0);
    },
  },
];
