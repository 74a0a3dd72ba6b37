import { chromium, type LaunchOptions } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

/** The built app that the browser tests run against. */
export const DIST: string = resolve(process.env.MAPSAY_DIST ?? join(import.meta.dirname, "../dist"));

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];

const USUAL_PLACES = [
  "/opt/google/chrome/chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
  ...[process.env.PROGRAMFILES, process.env["PROGRAMFILES(X86)"], process.env.LOCALAPPDATA].flatMap((folder) =>
    folder ? [`${folder}/Google/Chrome/Application/chrome.exe`, `${folder}/Microsoft/Edge/Application/msedge.exe`] : [],
  ),
];

/** The path of a Chromium-based browser on this machine, if there is one. */
export function findBrowser(): string | undefined {
  const chosen = process.env.MAPSAY_BROWSER;
  if (chosen) {
    if (existsSync(chosen)) return chosen;
    throw new Error(`MAPSAY_BROWSER names ${chosen}, which does not exist. Give the full path of Chrome or Chromium.`);
  }
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  return [...onPath, ...USUAL_PLACES, chromium.executablePath()].find((path) => existsSync(path));
}

/** Options for Playwright's `chromium.launch`. */
export function launchOptions(): LaunchOptions {
  const executablePath = findBrowser();
  if (!executablePath) {
    throw new Error('No Chrome or Chromium was found. Run "npm run setup:browser", or set MAPSAY_BROWSER to its path.');
  }
  return { executablePath };
}
