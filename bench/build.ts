import { boxStep, medians, type Row, relay } from "./kit.ts";

/** A board, a hole through it, a chamfer, and a turn about its centre, which needs the board rehearsed. */
function fiveSteps(name: string, at: number): object[] {
  const position = [15 * (at % 100) + 5, 25 * Math.floor(at / 100) + 10, -1];
  return [
    boxStep(name, at),
    {
      tool: "create_component",
      arguments: { type: "cylinder", name: `${name} drill`, diameter: 4, height: 40, position },
    },
    { tool: "boolean_operation", arguments: { operation: "difference", target_id: name, tool_ids: [`${name} drill`] } },
    { tool: "chamfer_edges", arguments: { id: name, distance: 1 } },
    { tool: "transform_component", arguments: { id: name, rotate: { angle: 30 } } },
  ];
}

export async function run(): Promise<Row[]> {
  const { call } = await relay();
  // Each board stands elsewhere, since the host remembers geometry that it has met.
  let boards = 0;
  const building = (steps: number) => () =>
    call("build", { steps: Array.from({ length: steps / 5 }, () => fiveSteps(`board ${boards}`, boards++)).flat() });
  await building(50)();
  const [small, value] = await medians(3, [building(50), building(500)]);
  return [{ name: "A `build` of 500 mixed steps, against 10 of 50", value, baseline: 10 * small, goal: 1.3 }];
}
