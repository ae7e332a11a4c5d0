import { mkdirSync, mkdtempSync } from "node:fs";
import { join, resolve } from "node:path";
import { connect } from "./connect.ts";
import { mainJob } from "./main-job.ts";

// A folder of its own, so that the demo touches neither the user's workspace nor an open application.
mkdirSync(".cache", { recursive: true });
const folder = resolve(mkdtempSync(join(".cache", "demo-")));
const { client, call } = await connect([resolve("dist/cadrelay.js")], {
  CADRELAY_HOME: join(folder, "home"),
  CADRELAY_OUT: folder,
});
try {
  console.log(`Connected to cadrelay over MCP. It offers ${(await client.listTools()).tools.length} tools.\n`);
  const { exported } = await mainJob(call, console.log);
  console.log(`\nThe checked STEP file reads back with the same volume: ${exported.path}`);
} finally {
  await client.close();
}
