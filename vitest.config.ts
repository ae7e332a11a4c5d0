import { defineConfig } from "vitest/config";
import { rubies } from "./scripts/ruby.ts";
import { WITHOUT_BROWSER } from "./test/support/chromium.ts";

// Some suites compare with real files that are not part of the project.
const withoutSamples = process.env.CADRELAY_SHARED ? [] : ["**/*.samples.test.ts"];
const withoutBrowser = WITHOUT_BROWSER ? ["test/viewer.test.ts"] : [];
const withoutRuby = rubies().length || process.env.CI ? [] : ["test/sketchup-*.test.ts"];

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    exclude: ["**/node_modules/**", "dist/**", ".cache/**", ...withoutSamples, ...withoutBrowser, ...withoutRuby],
  },
});
