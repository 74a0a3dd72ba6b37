import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

const ROOT = join(import.meta.dirname, "../..");
const PACKAGE_FOLDER = /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/;

/**
 * Ships the notices, with the licence of every package in the build. Vite's own list leaves out what only workers
 * use, so `collect` has to be among the workers' plugins too.
 */
export function notices(): { collect: Plugin; emit: Plugin } {
  const folders = new Set<string>();
  return {
    collect: {
      name: "mapsay:collect-packages",
      buildEnd() {
        for (const id of this.getModuleIds()) {
          const folder = PACKAGE_FOLDER.exec(id)?.[0];
          if (folder) folders.add(folder);
        }
      },
    },
    emit: {
      name: "mapsay:notices",
      generateBundle() {
        for (const fileName of ["LICENSE", "NOTICES.md"]) {
          this.emitFile({ type: "asset", fileName, source: readFileSync(join(ROOT, fileName)) });
        }
        const source = [...folders].toSorted().map(licenceOf).join("\n\n");
        this.emitFile({ type: "asset", fileName: "licences/packages.txt", source });
      },
    },
  };
}

function licenceOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8");
  const { name, version, license } = JSON.parse(read("package.json")) as Record<string, string | undefined>;
  const files = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => read(entry.name).trim());
  return [`===== ${name} ${version} (${license ?? "licence below"}) =====`, ...files].join("\n\n");
}
