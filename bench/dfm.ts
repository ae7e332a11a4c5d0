import { readdirSync } from "node:fs";
import { join } from "node:path";
import { assembleWire, drawRectangle, makeCircle, type Sketch, setOC } from "replicad";
import { type Mesh, weld } from "#protocol/mesh";
import { loadKernel, oc } from "../extensions/embedded-occt/src/kernel/runtime.ts";
import { checkMesh } from "../server/src/engineering/dfm/check.ts";
import type { Report } from "../server/src/engineering/dfm/report.ts";
import { BUILT_IN, DEFAULT_PROCESS, type RuleSet } from "../server/src/engineering/dfm/rules.ts";
import { medians, type Row, relay } from "./kit.ts";

const [SIDE, PITCH, DIAMETER, THICKNESS] = [20, 10, 4, 8];
const EDGE = PITCH * (SIDE + 1);

/** The reference's way, on the same kernel: the distance from each hole's rim to the outline and to every other rim. */
function pairwise(): () => number {
  const at = (index: number): number => (index - (SIDE - 1) / 2) * PITCH;
  const rims = Array.from({ length: SIDE ** 2 }, (_, i) =>
    makeCircle(DIAMETER / 2, [at(i % SIDE), at(Math.floor(i / SIDE)), 0]),
  );
  const wires = [(drawRectangle(EDGE, EDGE).sketchOnPlane() as Sketch).wire, ...rims.map((rim) => assembleWire([rim]))];
  return () => {
    let least = Infinity;
    for (const [i, wire] of wires.entries()) {
      for (const other of wires.slice(i + 1)) {
        const extrema = new oc.BRepExtrema_DistShapeShape(wire.wrapped, other.wrapped);
        least = Math.min(least, extrema.Value());
        extrema.delete();
      }
    }
    return least;
  };
}

async function manyHoles(): Promise<Row> {
  await loadKernel();
  setOC(oc);
  const { call } = await relay();
  const grid = { columns: SIDE, rows: SIDE, pitch: PITCH };
  await call("make_plate_with_holes", {
    name: "plate",
    length: EDGE,
    width: EDGE,
    thickness: THICKNESS,
    hole_diameter: DIAMETER,
    grid,
  });
  const check = () => call<Report>("dfm_check", { id: "plate" });
  const { measured } = await check();
  const distances = pairwise();
  const reference = (): void => {
    if (Math.abs(distances() - Number(measured.min_wall_mm)) > 0.01) throw new Error("The two walls differ.");
  };
  const [value, baseline] = await medians(3, [check, reference]);
  return { name: `dfm_check of ${SIDE ** 2} holes, against pairwise wire distances`, value, baseline, goal: 1 / 10 };
}

/** A ring whose thickness swells and shrinks, so that no part of it is a plane or a cylinder. */
function wavyRing(steps: number): Mesh {
  const [positions, triangles]: number[][] = [[], []];
  const vertex = (i: number, j: number): number => (i % (4 * steps)) * steps + (j % steps);
  for (let i = 0; i < 4 * steps; i++) {
    for (let j = 0; j < steps; j++) {
      const [u, v] = [(Math.PI * i) / (2 * steps), (2 * Math.PI * j) / steps];
      const radius = 6 + 2 * Math.sin(5 * u);
      const reach = 30 + radius * Math.cos(v);
      positions.push(reach * Math.cos(u), reach * Math.sin(u), radius * Math.sin(v));
      triangles.push(
        vertex(i, j),
        vertex(i + 1, j),
        vertex(i + 1, j + 1),
        vertex(i, j),
        vertex(i + 1, j + 1),
        vertex(i, j + 1),
      );
    }
  }
  return weld({ positions: Float64Array.from(positions), triangles: Uint32Array.from(triangles) });
}

async function growth(): Promise<Row> {
  const meshes = [wavyRing(50), wavyRing(150)];
  const rules = BUILT_IN.get(DEFAULT_PROCESS) as RuleSet;
  const times = await medians(
    3,
    meshes.map((mesh) => () => checkMesh(mesh, rules)),
  );
  const [baseline, value] = times.map((ms, i) => (3000 * ms) / meshes[i].triangles.length);
  return { name: "The checker, for each of 180,000 triangles against 20,000", value, baseline, unit: "µs", goal: 2 };
}

async function samples(folder: string): Promise<Row[]> {
  const { call } = await relay();
  const rows: Row[] = [];
  for (const file of readdirSync(folder).filter((name) => /\.ste?p$/.test(name))) {
    let ids: string[] = [];
    const read = async (): Promise<void> => {
      const input = { path: join(folder, file), name: file };
      ids = (await call<{ entities: { id: string }[] }>("import_file", input)).entities.map(({ id }) => id);
    };
    // Once only, since the host remembers geometry that it has met.
    const [baseline, value] = await medians(1, [read, () => Promise.all(ids.map((id) => call("dfm_check", { id })))]);
    rows.push({ name: `dfm_check of ${file}, against importing it`, value, baseline });
  }
  return rows;
}

export async function run(): Promise<Row[]> {
  const shared = process.env.CADRELAY_SHARED;
  return [await manyHoles(), await growth(), ...(shared ? await samples(join(shared, "samples", "solids")) : [])];
}
