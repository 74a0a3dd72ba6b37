import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Job, median, type Timed } from "./job.ts";
import { link, python } from "./python.ts";

const MAPSHAPER_VERSION = "0.8.14";
const MAPSHAPER = resolve(import.meta.dirname, "../../.cache/mapshaper");
/** A peer that is still at work after so long is stopped. */
export const PATIENCE_SECONDS = 60;

const VERSIONS = `f"GeoPandas {gpd.__version__}, GEOS {shapely.geos_version_string}, GDAL {rasterio.__gdal_version__}"`;

export const versions = (): string => `${String(python("", {}, VERSIONS))}, mapshaper ${MAPSHAPER_VERSION}`;

/** Each native way, file to file, without the time that Python and its libraries take to load. */
export function runNative(job: Job, folder: string): Record<string, Timed> {
  link(job.inputs, folder);
  const ways = Object.entries(job.native).map(([way, code], index) => {
    const out = join(folder, `native${index}.${job.ending}`);
    const times: number[] = [];
    // What takes long needs no repeating.
    while (times.length < job.runs && !(times[0]! > 10)) {
      rmSync(out, { force: true });
      times.push(
        Number(python(`started = time.perf_counter()\n${code}`, { out }, "time.perf_counter() - started", folder)),
      );
    }
    return [way, { seconds: median(times), path: out }] as const;
  });
  return Object.fromEntries(ways);
}

const TIME_MAPSHAPER = `
const mapshaper = require("mapshaper");
const started = performance.now();
mapshaper.runCommands(process.argv[1]).then(() => console.log((performance.now() - started) / 1000));
`;

/** Without the time that it takes to load. Undefined if it fails or is stopped. */
export function runMapshaper({ mapshaper, runs }: Job, parent: string): Timed | undefined {
  if (!mapshaper) return undefined;
  // It is large, and nothing else needs it.
  if (!existsSync(join(MAPSHAPER, "node_modules/mapshaper")))
    execFileSync("npm", ["install", "--ignore-scripts", "--prefix", MAPSHAPER, `mapshaper@${MAPSHAPER_VERSION}`]);
  const folder = join(parent, "mapshaper");
  mkdirSync(folder);
  link(mapshaper.inputs, folder);
  const times: number[] = [];
  while (times.length < runs && !(times[0]! > 5)) {
    const { status, stdout, signal, stderr } = spawnSync(
      process.execPath,
      ["--max-old-space-size=8000", "-e", TIME_MAPSHAPER, "--", `${mapshaper.commands} -o out.shp force`],
      {
        cwd: folder,
        env: { ...process.env, NODE_PATH: join(MAPSHAPER, "node_modules") },
        encoding: "utf8",
        timeout: PATIENCE_SECONDS * 1000,
      },
    );
    // A wrong command must not pass for a slow peer.
    if (status !== 0 && !signal) console.log(`mapshaper FAILED: ${stderr}`);
    if (status !== 0) return undefined;
    times.push(Number(stdout));
  }
  return { seconds: median(times), path: join(folder, "out.shp") };
}
