import { defineConfig } from "vitest/config";

// Some suites compare with real files that are not part of the project.
const withoutSamples = process.env.CADRELAY_SHARED ? [] : ["**/*.samples.test.ts"];

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    exclude: ["**/node_modules/**", "dist/**", ".cache/**", ...withoutSamples],
  },
});
