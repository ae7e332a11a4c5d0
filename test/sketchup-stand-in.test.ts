import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { rubies } from "../scripts/ruby.ts";

const STAND_IN = "extensions/sketchup-ruby/stand-in";

describe.each(rubies())("the SketchUp stand-in in Ruby $version", ({ path }) => {
  test("agrees with closed forms, and has SketchUp's traps", () => {
    const results = Object.entries(JSON.parse(execFileSync(path, [`${STAND_IN}/checks/run.rb`], { encoding: "utf8" })));
    expect(results.length).toBeGreaterThan(25);
    expect(results.filter(([, failure]) => failure)).toEqual([]);
  });

  test("loads a plug-ins folder, answers the user, and runs no timer while frozen", () => {
    const plugins = mkdtempSync(join(tmpdir(), "plug ins "));
    writeFileSync(join(plugins, "clock.rb"), "$ticks = 0\nUI.start_timer(0, true) { $ticks += 1 }\nputs 'noise'");
    const user = (code: string) => `user ${JSON.stringify(code)}`;
    // A line longer than one read of the input gives the timers a turn between two commands.
    const pause = `${user("sleep 0.03")}\n${" ".repeat(70_000)}`;
    const input = [
      "freeze",
      user("$ticks = 0"),
      pause,
      user("$ticks"),
      "thaw",
      pause,
      user("$ticks > 0"),
      user("1 +"),
      "",
    ];
    const output = execFileSync(path, [`${STAND_IN}/main.rb`], {
      input: input.join("\n"),
      env: { ...process.env, STAND_IN_PLUGINS: plugins },
      encoding: "utf8",
      stdio: "pipe",
    });
    const [ready, ...answers] = output.trim().split(/\r?\n/);
    expect(ready).toBe("ready");
    expect(answers.map((line) => JSON.parse(line))).toMatchObject([
      { value: 0 },
      {},
      { value: 0 },
      {},
      { value: true },
      { error: expect.stringContaining("SyntaxError") },
    ]);
  });
});
