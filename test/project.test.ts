import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { generated } from "../scripts/generated.ts";
import { faults, faultsIn } from "../scripts/imports.ts";

test("imports run one way", () => {
  expect(faults()).toEqual([]);
});

test.each([
  ["server/src/relay/a.ts", 'import { b } from "../tools/b.ts";'],
  ["server/src/engineering/dfm/a.ts", 'const fs = await import("node:fs");'],
  ["extensions/embedded-occt/src/a.ts", 'export * from "../../../server/src/store/database.ts";'],
])("an import the wrong way in %s is found", (path, source) => {
  expect(faultsIn(path, source)).toHaveLength(1);
});

test.each(Object.entries(generated()))("%s is up to date (npm run generate)", (path, text) => {
  expect(readFileSync(path, "utf8") === text).toBe(true);
});
