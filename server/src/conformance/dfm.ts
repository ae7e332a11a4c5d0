import type { Report } from "../engineering/dfm/report.ts";
import type { Case, Probe } from "./probe.ts";

const SLACK_MM = 0.02;

const check = async (t: Probe, id: string): Promise<Report> => (await t.call("dfm_check", { id })) as unknown as Report;
const failedRules = ({ violations }: Report): string[] => [...new Set(violations.map(({ rule }) => rule))];
const cut = (t: Probe, target_id: string, tool: string) =>
  t.call("boolean_operation", { operation: "difference", target_id, tool_ids: [tool] });
const tilt = (t: Probe, id: string) => t.call("transform_component", { id, rotate: { angle: 37, axis: [1, 2, 3] } });

export const DFM: Case[] = [
  {
    name: "a NEMA 17 mount fails with R8 corners, and passes with R4",
    async run(t) {
      const plate = { length: 42, width: 42, thickness: 6, hole_diameter: 3.4, hole_inset: 5.5, bore_diameter: 22.5 };
      for (const [radius, gap, failed] of [
        [8, 8 - 2.5 * Math.SQRT2 - 1.7, ["hole_to_edge"]],
        [4, 5.5 - 1.7, []],
      ] as const) {
        const id = `mount_${radius}`;
        await t.call("make_plate_with_holes", { name: id, ...plate });
        await t.call("fillet_edges", { id, radius, edges: "corners" });
        const report = await check(t, id);
        t.equal("the failed rules", failedRules(report), failed);
        t.equal("holes", report.measured.holes, 5);
        t.near("min_wall_mm", report.measured.min_wall_mm, gap, SLACK_MM);
        t.near("min_hole_to_edge_mm", report.measured.min_hole_to_edge_mm, gap, SLACK_MM);
      }
      await t.refused("export_step", { id: "mount_8" }, /DFM_FAILED/);
    },
  },
  {
    name: "the check finds a thin floor under a pocket in a tilted block",
    async run(t) {
      await t.box("tray", [60, 40, 12]);
      await t.box("pocket", [40, 20, 20], [10, 10, 1.2]);
      await cut(t, "tray", "pocket");
      await tilt(t, "tray");
      const report = await check(t, "tray");
      t.equal("the failed rules", failedRules(report), ["min_wall"]);
      t.near("min_wall_mm", report.measured.min_wall_mm, 1.2, SLACK_MM);
    },
  },
  {
    name: "the check finds the thin side of an eccentric tube",
    async run(t) {
      await t.call("create_component", { type: "cylinder", name: "tube", diameter: 40, height: 30 });
      await t.call("create_component", {
        type: "cylinder",
        name: "bore",
        diameter: 34,
        height: 40,
        position: [1.2, 1.6, -5],
      });
      await cut(t, "tube", "bore");
      await tilt(t, "tube");
      const { measured } = await check(t, "tube");
      t.near("min_wall_mm", measured.min_wall_mm, 20 - 17 - 2, SLACK_MM);
      t.equal("holes", measured.holes, 1);
    },
  },
];
