import { boxStep, medians, type Row, relay } from "./kit.ts";

const SIZES = [100, 1000, 10_000];

export async function run(): Promise<Row[]> {
  const relays = [];
  for (const size of SIZES) {
    const { call } = await relay();
    for (let from = 0; from < size; from += 100) {
      await call("build", { steps: Array.from({ length: 100 }, (_, i) => boxStep(`part ${from + i}`, from + i)) });
    }
    relays.push(call);
  }
  const rows: Row[] = [];
  const jobs = {
    "A page of `get_model`": ["get_model", {}],
    "One edit": ["transform_component", { id: "part 50", move_by: [1, 0, 0] }],
  } as const;
  for (const [name, [tool, args]] of Object.entries(jobs)) {
    const calls = relays.map((call) => () => call(tool, args));
    await medians(300, calls);
    const [baseline, ...others] = await medians(100, calls);
    rows.push(
      ...others.map((value, i) => ({
        name: `${name} among ${SIZES[i + 1]} solids, against 100`,
        value,
        baseline,
        goal: 1.3,
      })),
    );
  }
  return rows;
}
