import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Connection } from "../scripts/connect.ts";
import { newestRuby } from "../scripts/ruby.ts";
import { type SketchUp, startSketchUp } from "../scripts/sketchup.ts";
import { afterwards, boxStep, freshHome, medians, type Row, relay, timed } from "./kit.ts";

interface Stats {
  geometry_seconds: number;
  longest_tick_seconds: number;
  longest_tick_own_seconds: number;
  enumerated: number;
  operations: number;
  cpu_seconds: number;
}

/** The reference's way: a timer of 100 ms that serves one connection in each tick. It does no work here. */
const ONE_CALL_A_TICK = `server = TCPServer.new("127.0.0.1", 0)
  timer = UI.start_timer(0.1, true) { (peer = server.accept_nonblock(exception: false)) == :wait_readable || (peer.puts(peer.gets); peer.close) }
  [server.addr[1], timer]`;

const filled = (count: number): string => `model = Sketchup.active_model; model.start_operation("Fill", true)
  block = model.definitions.add("Block"); block.entities.add_face([0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]).pushpull(1)
  ${count}.times { |i| model.entities.add_instance(block, Geom::Transformation.new([i % 300 * 2, i / 300 * 2, 0])).name = "block #{i}" }
  model.commit_operation`;

async function open(): Promise<SketchUp & Pick<Connection, "call"> & { during(work: () => unknown): Promise<Stats> }> {
  const env = freshHome();
  const sketchup = await startSketchUp(env);
  afterwards(sketchup.quit);
  const during = async (work: () => unknown): Promise<Stats> => {
    const before = await sketchup.user<Stats>("StandIn.reset_stats; StandIn.stats");
    await work();
    const after = await sketchup.user<Stats>("StandIn.stats");
    return { ...after, cpu_seconds: after.cpu_seconds - before.cpu_seconds };
  };
  return { ...sketchup, during, call: (await relay(env)).call };
}

async function calls(): Promise<Row[]> {
  const { user, call, during } = await open();
  const [port, timer] = await user<number[]>(ONE_CALL_A_TICK);
  const [baseline] = await medians(21, [() => once(connect(port, "127.0.0.1").end("{}\n").resume(), "close")]);
  await user(`UI.stop_timer(${timer})`);
  const [value] = await medians(101, [() => call("create_component", { type: "box", dimensions: [10, 20, 30] })]);
  let built = 0;
  const steps = Array.from({ length: 500 }, (_, i) => boxStep(`part ${i}`, i));
  const building = await during(async () => {
    built = await timed(() => call("build", { steps }));
  });
  const idle = await during(() => sleep(5000));
  return [
    { name: "SketchUp: making a box, against one call in each 100 ms tick", value, baseline, goal: 0.15 },
    {
      name: "SketchUp: 500 boxes in one `build`, against 500 such calls",
      value: built,
      baseline: 500 * baseline,
      goal: 1 / 50,
    },
    {
      name: "… of which inside the stand-in, against the whole",
      value: 1000 * building.geometry_seconds,
      baseline: built,
    },
    { name: "… undo operations, against one", value: building.operations, baseline: 1, unit: "", goal: 1 },
    {
      name: "SketchUp: CPU time when idle, stand-in included, against 1% of a core",
      value: 1000 * idle.cpu_seconds,
      baseline: 50,
      goal: 1,
    },
  ];
}

async function largeModel(): Promise<Row[]> {
  const [small, large] = [await open(), await open()];
  await small.user(filled(1000));
  await large.user(filled(100_000));
  await small.call("get_model");
  const first = await large.during(() => large.call("get_model"));
  const pageAndEdit =
    ({ call }: typeof small) =>
    async () => {
      await call("transform_component", { id: "block 500", move_by: [1, 0, 0] });
      await call("get_model");
    };
  let [baseline, value] = [0, 0];
  const later = await large.during(async () => {
    [baseline, value] = await medians(21, [pageAndEdit(small), pageAndEdit(large)]);
  });
  const longest = (key: keyof Stats): number => 1000 * Math.max(first[key], later[key]);
  return [
    { name: "SketchUp: a page and an edit among 100,000 entities, against 1,000", value, baseline, goal: 1.3 },
    {
      name: "… entities walked by 21 of those, against one walk",
      value: later.enumerated,
      baseline: 100_000,
      unit: "",
    },
    {
      name: "… the longest tick, first walk included, against the limit",
      value: longest("longest_tick_seconds"),
      baseline: 50,
      goal: 1,
    },
    {
      name: "… the same without the time inside the stand-in",
      value: longest("longest_tick_own_seconds"),
      baseline: 50,
      goal: 1,
    },
  ];
}

export async function run(): Promise<Row[]> {
  if (newestRuby()) return [...(await calls()), ...(await largeModel())];
  console.error("Not run: the SketchUp figures, which need Ruby.");
  return [];
}
