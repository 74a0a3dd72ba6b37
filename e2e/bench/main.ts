// Times the built app in Chromium beside native GeoPandas or GDAL and mapshaper, and checks that the results agree.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { serve } from "../../src/cli/serve.ts";
import { DIST } from "../browser.ts";
import { runInApp } from "./in-app.ts";
import type { Job, Timed } from "./job.ts";
import { OPEN_JOBS } from "./open.ts";
import { PATIENCE_SECONDS, runMapshaper, runNative, versions } from "./peers.ts";
import { python } from "./python.ts";
import { RASTER_JOBS } from "./raster.ts";
import { VECTOR_JOBS } from "./vector.ts";

const JOBS: Job[] = [...VECTOR_JOBS, ...RASTER_JOBS, ...OPEN_JOBS];

const USAGE = `Usage: npm run bench -- [options]
  --only A,B    only these jobs, or groups: ${[...new Set(JOBS.map(({ group }) => group))].join(", ")}
  --size N      only jobs of this size
  --json FILE   write the figures there too
  --no-peers    Mapsay alone, with no check of its results
  --no-map      leave the map out`;

function stop(message: string): never {
  console.error(`${message}\n\n${USAGE}`);
  process.exit(2);
}

function readOptions() {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
  try {
    return parseArgs({ options: { only: text, size: text, json: text, "no-peers": flag, "no-map": flag } }).values;
  } catch (error) {
    return stop((error as Error).message);
  }
}

/** What differs from the native result, if anything. */
function disagreement({ figures, tolerance = 1e-6 }: Job, native: Timed, others: Record<string, Timed | undefined>) {
  if (!figures) return [];
  const measure = ({ path }: Timed) => python(figures, { path: path! }, "figures") as number[];
  const right = measure(native);
  return Object.entries(others).flatMap(([name, run]) => {
    if (!run) return [];
    const found = measure(run);
    const agrees = right.every((figure, index) => Math.abs(found[index]! - figure) <= tolerance * Math.abs(figure));
    return agrees ? [] : [{ name, text: `${name} has ${found.join(", ")} for ${right.join(", ")}` }];
  });
}

interface Result {
  job: string;
  size: number;
  seconds: { mapsay: number; native?: number; mapshaper?: number };
  peakMB: number;
  enginesMB: number;
  longestTaskMs: number;
  longestScriptMs: number;
  /** Each native way, where there are several. */
  nativeWays?: Record<string, number>;
}

const rounded = (seconds: number): number => Number(seconds.toPrecision(3));

/** Whether mapshaper's time for less of the same data shows that it would be stopped. */
const isHopeless = ({ job, size }: Job): boolean =>
  [...results.values()].some(
    (less) => less.job === job && ((less.seconds.mapshaper ?? Infinity) * size) / less.size > PATIENCE_SECONDS,
  );

async function runJob(job: Job, folder: string): Promise<Result> {
  const ours = await runInApp(job, server.url, folder, !options["no-map"]);
  const { peakMB, enginesMB, longestTaskMs, longestScriptMs } = ours;
  const seconds: Result["seconds"] = { mapsay: rounded(ours.seconds) };
  const result: Result = { job: job.job, size: job.size, seconds, peakMB, enginesMB, longestTaskMs, longestScriptMs };
  const told = [
    `${seconds.mapsay} s`,
    `${peakMB} MB over ${enginesMB} MB of engines`,
    `longest task ${longestTaskMs} ms, script ${longestScriptMs} ms`,
  ];
  const ways = options["no-peers"] ? [] : Object.entries(runNative(job, folder));
  const [fastest] = ways.map(([, run]) => run).toSorted((a, b) => a.seconds - b.seconds);
  if (fastest) {
    seconds.native = rounded(fastest.seconds);
    if (ways.length > 1) result.nativeWays = Object.fromEntries(ways.map(([way, run]) => [way, rounded(run.seconds)]));
    told.push(...ways.map(([way, run]) => `${way} ${rounded(run.seconds)} s`));
    told.push(`ratio ${(ours.seconds / fastest.seconds).toFixed(2)}`);
    const mapshaper = isHopeless(job) ? undefined : runMapshaper(job, folder);
    if (mapshaper) told.push(`mapshaper ${(seconds.mapshaper = rounded(mapshaper.seconds))} s`);
    else if (job.mapshaper)
      told.push(`mapshaper ${isHopeless(job) ? "would take" : "failed or took"} over ${PATIENCE_SECONDS} s`);
    for (const { name, text } of disagreement(job, fastest, { Mapsay: ours, mapshaper })) {
      told.push(`DISAGREES: ${text}`);
      if (name === "Mapsay") process.exitCode = 1;
    }
  }
  console.log(`${job.job}, ${job.size.toLocaleString("en")}: ${told.join("; ")}`);
  return result;
}

const options = readOptions();
const jobs = JOBS.filter(
  ({ job, group, size }) =>
    (options.only?.split(",").some((name) => name === job || name === group) ?? true) &&
    size === Number(options.size ?? size),
);
if (jobs.length === 0) stop("No job has that name and size.");
console.log(`${cpus().length} × ${cpus()[0]!.model}${options["no-peers"] ? "" : `; ${versions()}`}`);
const server = await serve({ root: DIST, port: 0 });
const results = new Map<Job, Result>();
for (const job of jobs) {
  const folder = mkdtempSync(join(tmpdir(), "mapsay-bench-"));
  try {
    results.set(job, await runJob(job, folder));
  } catch (error) {
    console.log(`${job.job}, ${job.size.toLocaleString("en")}: FAILED. ${(error as Error).message}`);
    process.exitCode = 1;
  }
  rmSync(folder, { recursive: true });
  // After each job, so that a run that is stopped leaves its figures.
  const json = options.json && resolve(process.env.INIT_CWD ?? ".", options.json);
  if (json) writeFileSync(json, JSON.stringify([...results.values()], null, 2));
}
await server.close();

for (const group of new Set(jobs.map((job) => job.group))) {
  const ratios = [...results].flatMap(([job, { seconds }]) =>
    job.group === group && seconds.native ? seconds.mapsay / seconds.native : [],
  );
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  if (ratios.length > 1)
    console.log(`${group}: geometric mean ${mean.toFixed(2)} of native, over ${ratios.length} jobs`);
}
