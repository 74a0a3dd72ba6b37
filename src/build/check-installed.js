// Fails unless node_modules holds what the lock file asks for. Plain JavaScript, as it runs before any tool is there.
// `npm install` cannot be left to decide: it fetches apache-arrow again every time, so starting would need a network.
import { existsSync, readFileSync } from "node:fs";

/** @type {(path: string) => Record<string, { version: string; optional?: boolean }>} */
const packagesIn = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {});

const installed = packagesIn("node_modules/.package-lock.json");
const wanted = Object.entries(packagesIn("package-lock.json")).filter(([path, { optional }]) => path && !optional);
const complete = wanted.length > 0 && wanted.every(([path, { version }]) => installed[path]?.version === version);
process.exitCode = complete ? 0 : 1;
