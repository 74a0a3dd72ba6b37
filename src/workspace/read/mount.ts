import type { Engine } from "../../engine/engine.ts";
import type { Entry } from "../dataset.ts";
import { baseName, withoutExtension } from "../paths.ts";

/** Where a dataset's part goes on the disk: under the main file's stem and in lower case, so that GDAL finds it. */
export function mountPath(folder: string, main: string, part: string): string {
  const stem = withoutExtension(main);
  const ending = part.slice(stem.length);
  return `${folder}/${baseName(stem)}${ending.replace(/^[^/]*/, (extension) => extension.toLowerCase())}`;
}

/** Puts an entry's files alone in a folder, so that nothing in them can point at other data. Gives the main path. */
export async function mountEntry(engine: Engine, entry: Entry): Promise<string> {
  const folder = engine.disk.folder();
  for (const [path, file] of entry.files) await engine.mount(mountPath(folder, entry.path, path), file);
  return mountPath(folder, entry.path, entry.path);
}
