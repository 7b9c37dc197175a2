import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/visitor.js";

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/web/test-results",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 240_000,
  expect: { timeout: 60_000 },
  // Frames are drawn in software, so a small window is a quick one.
  use: { launchOptions: launchOptions(), viewport: { width: 1100, height: 650 }, screenshot: "only-on-failure" },
});
