/** Builds the app, unless `dist/` is newer than everything it is made from. */
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";

const FOLDERS = ["src", "workers", "public"];
const FILES = ["index.html", "vite.config.ts", "tsconfig.json", "package.json", "package-lock.json", "NOTICES.md"];
const LAST_BUILT = "dist/cli/mapsay.mjs";

const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// Folders count too: removing a file changes only the date of its folder.
const sources = FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => join(folder, path)),
).concat(FOLDERS, FILES);

const builtAt = changedAt(LAST_BUILT);
if (sources.some((path) => !path.endsWith(".test.ts") && changedAt(path) > builtAt)) {
  console.error("Building Mapsay...");
  await build({ logLevel: "warn" });
}
