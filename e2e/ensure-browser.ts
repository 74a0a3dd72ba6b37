/** Installs a browser for the tests where the machine has none. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findBrowser } from "./browser.ts";

const APT =
  "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends chromium";
const PLAYWRIGHT = "playwright install --no-shell chromium";

// The system's package comes first where it can be had, because it brings the libraries that a bare machine lacks.
const canUseApt = process.getuid?.() === 0 && existsSync("/etc/debian_version");

for (const command of canUseApt ? [APT, PLAYWRIGHT] : [PLAYWRIGHT]) {
  if (findBrowser()) break;
  console.log(`No Chrome or Chromium was found. Running: ${command}`);
  spawnSync(command, { shell: true, stdio: "inherit" });
}

if (!findBrowser()) {
  console.error("No browser could be installed. Install Chrome or Chromium, or set MAPSAY_BROWSER to its path.");
  process.exitCode = 1;
}
