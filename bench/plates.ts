import { makeBaseBox, makeCylinder, measureVolume, type Shape3D, setOC } from "replicad";
import { loadKernel, oc } from "../extensions/embedded-occt/src/kernel/runtime.ts";
import { medians, type Row, relay, timed } from "./kit.ts";

const [PITCH, DIAMETER, THICKNESS] = [10, 4, 6];

/** The reference's way, on the same kernel. */
function oneCutEach(side: number): number {
  const at = (index: number): number => (index - (side - 1) / 2) * PITCH;
  let plate: Shape3D = makeBaseBox(PITCH * (side + 1), PITCH * (side + 1), THICKNESS);
  for (let hole = 0; hole < side * side; hole++) {
    plate = plate.cut(makeCylinder(DIAMETER / 2, 2 * THICKNESS, [at(hole % side), at(Math.floor(hole / side)), -1]));
  }
  return measureVolume(plate);
}

export async function run(): Promise<Row[]> {
  await loadKernel();
  setOC(oc);
  oneCutEach(4);
  const { call } = await relay();
  const rows: Row[] = [];
  for (const [side, goal] of [
    [10, 1 / 10],
    [20, 1 / 50],
  ]) {
    const edge = PITCH * (side + 1);
    const plate = {
      length: edge,
      width: edge,
      thickness: THICKNESS,
      hole_diameter: DIAMETER,
      grid: { columns: side, rows: side, pitch: PITCH },
    };
    const { volume } = await call<{ volume: number }>("make_plate_with_holes", plate);
    // Each stands elsewhere, since the host remembers geometry that it has met.
    const [value] = await medians(5, [
      (round) => call("make_plate_with_holes", { ...plate, position: [0, 0, 10 * (round + 1)] }),
    ]);
    const baseline = await timed(() => {
      if (Math.abs(oneCutEach(side) - volume) > 0.01) throw new Error("The two plates differ.");
    });
    rows.push({ name: `A plate with ${side * side} holes, against one cut for each`, value, baseline, goal });
  }
  return rows;
}
