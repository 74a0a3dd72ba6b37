import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

/** Writes a `.gz` beside each text file, for the launcher and for hosts that serve such files. */
export function precompress(): Plugin {
  return {
    name: "mapsay:precompress",
    async writeBundle({ dir }, bundle) {
      // The engines are left alone: they load in the background, and copies would add a third to the package.
      for (const file of Object.values(bundle).filter(({ fileName }) => /\.(html|js|css|(geo)?json)$/.test(fileName))) {
        await writeFile(join(dir!, `${file.fileName}.gz`), gzipSync(file.type === "chunk" ? file.code : file.source));
      }
    },
  };
}
