import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { wavySheet } from "../test/support/wavy-sheet.ts";
import { boxStep, freshHome, medians, type Row, relay } from "./kit.ts";

// The host remembers the meshes that it has made, so a first picture can be timed only once.

/** The time of a picture for each unit of a large model, against the same for a small one. */
async function growth(
  unit: string,
  rounds: number,
  counts: number[],
  capture: (count: number) => unknown,
): Promise<Row> {
  const times = await medians(
    rounds,
    counts.map((count) => () => capture(count)),
  );
  const [baseline, value] = times.map((ms, i) => (1000 * ms) / counts[i]);
  const [few, many] = counts.map((count) => count.toLocaleString("en"));
  return { name: `A picture, for each of ${many} ${unit} against ${few}`, value, baseline, unit: "µs", goal: 1.5 };
}

async function triangles(): Promise<Row> {
  const env = freshHome();
  const { call } = await relay(env);
  const counts = [80_000, 720_000];
  mkdirSync(env.CADRELAY_OUT);
  for (const count of counts) {
    const path = join(env.CADRELAY_OUT, `${count}.stl`);
    writeFileSync(path, wavySheet(Math.sqrt(count / 2)));
    await call("import_file", { path, name: `sheet ${count}`, units: "mm" });
  }
  return growth("triangles", 3, counts, (count) => call("capture_view", { ids: [`sheet ${count}`] }));
}

async function parts(): Promise<Row[]> {
  const { call } = await relay();
  const names = Array.from({ length: 2400 }, (_, at) => `box ${at}`);
  await call("build", { steps: names.map(boxStep) });
  const [many, few, warmUp] = [names.slice(0, 2000), names.slice(2000, 2200), names.slice(2200)];
  const capture = (ids: string[]) => call("capture_view", { ids });
  await capture(warmUp);
  const first = await growth("parts", 1, [few.length, many.length], (count) =>
    capture(count === few.length ? few : many),
  );
  const [again] = await medians(3, [() => capture(many)]);
  const baseline = (first.value * many.length) / 1000;
  return [first, { name: "A second picture of 2,000 parts, against the first", value: again, baseline }];
}

async function samples(folder: string): Promise<Row[]> {
  const { call } = await relay();
  const rows: Row[] = [];
  for (const file of readdirSync(folder).filter((name) => /\.(ste?p|stl|3dm)$/.test(name))) {
    const read = async (): Promise<void> => {
      await call("documents", { action: "new", name: file });
      await call("import_file", { path: join(folder, file), units: "mm" });
    };
    const [baseline, value] = await medians(1, [read, () => call("capture_view")]);
    rows.push({ name: `A picture of ${file}, against importing it`, value, baseline });
  }
  return rows;
}

export async function run(): Promise<Row[]> {
  const shared = process.env.CADRELAY_SHARED;
  return [await triangles(), ...(await parts()), ...(shared ? await samples(join(shared, "samples", "solids")) : [])];
}
