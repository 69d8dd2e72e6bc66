import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/programs.mjs";

export default defineConfig({
  testDir: "e2e",
  // Each worker starts a server, and leaves the processor idle while it waits for that or the browser.
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    },
  },
});
