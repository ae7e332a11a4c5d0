import { MockExtension } from "../../test/support/mock-extension.ts";
import { MockModel } from "../../test/support/mock-model.ts";

// A host that answers at once. Measuring "5" gives a reply of 5 MB, in text that is not ASCII.
const model = new MockModel();
const entity = { id: "1", name: "a", kind: "solid" as const, min: [0, 0, 0] as never, max: [1, 1, 1] as never };
const mock = new MockExtension(process.env.CADRELAY_HOME as string, {
  ...model.handlers,
  measure: ({ targets }) => ({
    document: model.document,
    entities: [entity],
    notes: "支".repeat(Number(targets[0]) * 333_333),
  }),
});
await mock.listen();
console.log("ready");
process.stdin.on("end", () => process.exit()).resume();
