import { beforeAll, beforeEach, describe, test } from "vitest";
import { CASES } from "../server/src/conformance/index.ts";
import { Probe } from "../server/src/conformance/probe.ts";
import { start } from "./support/client.ts";

describe("the embedded host", () => {
  let probe: Probe;
  beforeAll(async () => {
    probe = new Probe((await start()).call);
  });
  beforeEach(() => probe.clear());
  for (const { name, run } of CASES) test(name, () => run(probe));
});
