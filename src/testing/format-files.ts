import { readFileSync } from "node:fs";

/** Files that Mapsay's own engines cannot write, by name. formats/make.py made them. */
export const formatFiles = (...names: string[]): Record<string, Uint8Array> =>
  Object.fromEntries(names.map((name) => [name, readFileSync(new URL(`formats/${name}`, import.meta.url))]));
