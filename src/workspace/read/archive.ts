import { type UnzipFileFilter, type Unzipped, unzipSync } from "fflate";
import type { Engine } from "../../engine/engine.ts";
import { Failure, messageOf } from "../../engine/failure.ts";
import { groupPaths } from "../entries.ts";
import { mountPath } from "./mount.ts";

/** An archive and each file in it pass through memory whole. */
const MOST_BYTES = 2 ** 30;
const MOST_UNPACKED_BYTES = 4 * 2 ** 30;

const tooLarge = () =>
  new Failure("It is too large to read as an archive (1 GB a file, 4 GB in all). Unpack it first.");

/** Gives a function that unpacks the chosen files of a zip file into memory. */
export function unzipper(engine: Engine, path: string): (filter: UnzipFileFilter) => Unzipped {
  const file = engine.disk.file(path);
  if (file.size > MOST_BYTES) throw tooLarge();
  const bytes = file.slice();
  return (wanted) => {
    const filter: UnzipFileFilter = (entry) => {
      if (!wanted(entry)) return false;
      if (entry.originalSize > MOST_BYTES) throw tooLarge();
      return true;
    };
    try {
      return unzipSync(bytes, { filter });
    } catch (error) {
      if (error instanceof Failure) throw error;
      throw new Failure(
        `It is damaged, cut short or locked by a password (${messageOf(error)}). Get a new copy of it.`,
      );
    }
  };
}

/** Unpacks the datasets in a zip file, or just the one at `only`. Gives their places on the disk by inner path. */
export function unpack(engine: Engine, path: string, only?: string): Map<string, string> {
  const unzip = unzipper(engine, path);
  const sizes = new Map<string, number>();
  unzip(({ name, originalSize }) => (name.endsWith("/") || sizes.set(name, originalSize), false));
  // The pictures in a KMZ file are its icons.
  const names = [...sizes.keys()].filter((name) => !path.endsWith(".kmz") || /\.kml$/i.test(name));
  const groups = [...groupPaths(names)].filter(([main]) => only === undefined || main === only);
  const needed = groups.flatMap(([, parts]) => parts.map((part) => sizes.get(part)!));
  if (needed.reduce((a, b) => a + b, 0) > MOST_UNPACKED_BYTES) throw tooLarge();
  return new Map(
    groups.map(([main, parts]) => {
      const folder = engine.disk.folder();
      for (const part of parts) {
        engine.disk.create(mountPath(folder, main, part)).write(unzip(({ name }) => name === part)[part]!);
      }
      return [main, mountPath(folder, main, main)];
    }),
  );
}
