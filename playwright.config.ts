import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/browser.ts";

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.ts",
  workers: 2,
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  // Generous, because each test compiles the wasm engines afresh.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: { browserName: "chromium", launchOptions: launchOptions(), screenshot: "only-on-failure" },
});
