import { extname, join } from "node:path";
import { App, launchProfile } from "../app.ts";
import { type Job, median, type Timed, type Work } from "./job.ts";
import { Processes } from "./processes.ts";
import { made } from "./python.ts";

export interface AppRun extends Timed {
  /** Above the idle app, with its engines loaded and no folder open. */
  peakMB: number;
  /** What loading them took, above the app just started. */
  enginesMB: number;
  /** The longest task on the main thread, or 0 if none reached 50 ms. */
  longestTaskMs: number;
  /** The longest that a script ran in those tasks. The rest is the browser's own drawing. */
  longestScriptMs: number;
}

/** Copies files of any size into a folder of the browser's storage, which stands in for the user's. */
async function copyIn({ page }: App, { inputs }: Work, folder: string): Promise<void> {
  const input = await page.evaluateHandle(() => Object.assign(document.createElement("input"), { type: "file" }));
  await input.evaluate((element) => document.body.append(element));
  for (const [name, file] of Object.entries(inputs)) {
    await input.setInputFiles(made(file));
    await input.evaluate(
      async (element, path) => {
        const directory = await (await navigator.storage.getDirectory()).getDirectoryHandle(path[0]!, { create: true });
        const handle = await directory.getFileHandle(path[1]!, { create: true });
        await element.files![0]!.stream().pipeTo(await handle.createWritable());
      },
      [folder, name],
    );
  }
  await input.evaluate((element) => element.remove());
}

async function copyOut({ page }: App, folder: string, name: string, to: string): Promise<void> {
  const download = page.waitForEvent("download");
  await page.evaluate(
    async (path) => {
      const directory = await (await navigator.storage.getDirectory()).getDirectoryHandle(path[0]!);
      const href = URL.createObjectURL(await (await directory.getFileHandle(path[1]!)).getFile());
      Object.assign(document.createElement("a"), { href, download: "result" }).click();
    },
    [folder, name],
  );
  await (await download).saveAs(to);
}

/** The seconds from the click on Run until the result is saved and shown as done, by the page's own clock. */
async function timeRequest(app: App, request: string, processes: Processes): Promise<number> {
  await app.say(request);
  if ((await app.status()) !== "proposed") throw new Error(await app.lastTurn.innerText());
  await processes.quiet();
  const seconds = await app.page.getByRole("button", { name: "Run", exact: true }).evaluate(
    (button: HTMLElement) =>
      new Promise<number>((resolve) => {
        const transcript = button.closest<HTMLElement>(".transcript")!;
        const started = performance.now();
        new MutationObserver(
          () => transcript.dataset.busy === "false" && resolve((performance.now() - started) / 1000),
        ).observe(transcript, { attributeFilter: ["data-busy"] });
        button.click();
      }),
  );
  if ((await app.status()) !== "done") throw new Error(await app.lastTurn.innerText());
  return seconds;
}

/** Does a job in a new browser, as a user would. */
export async function runInApp(job: Job, url: string, folder: string, map: boolean): Promise<AppRun> {
  const context = await launchProfile({ serviceWorker: false, map });
  try {
    const app = new App(context.pages()[0]!);
    const processes = await Processes.of(context);
    await app.page.goto(url);
    await copyIn(app, job, "data");
    if (job.warmUp) await copyIn(app, job.warmUp, "little");
    await processes.quiet();
    const empty = await processes.megabytes();
    if (job.warmUp) {
      await app.openFolder({}, "little");
      await timeRequest(app, job.warmUp.request, processes);
      await app.page.locator(".data .folder .icon-button").click();
    }
    await processes.quiet();
    const idle = await processes.megabytes();
    const tasks = await app.page.evaluateHandle(() => {
      const longest = { longestTaskMs: 0, longestScriptMs: 0 };
      new PerformanceObserver((list) => {
        for (const { duration, scripts } of list.getEntries() as (PerformanceEntry & {
          scripts?: PerformanceEntry[];
        })[]) {
          if (!scripts) longest.longestTaskMs = Math.max(longest.longestTaskMs, duration);
          for (const script of scripts ?? [])
            longest.longestScriptMs = Math.max(longest.longestScriptMs, Math.round(script.duration));
        }
      }).observe({ entryTypes: ["longtask", "long-animation-frame"] });
      return longest;
    });
    const times: number[] = [];
    const open = (): Promise<void> => app.openFolder({}, "data");
    // Memory is that of the first run, with its result on the map.
    const peak = await processes.peak(async () => {
      if (!job.perform) await open();
      times.push(await (job.perform?.(app, open) ?? timeRequest(app, job.request, processes)));
      await processes.quiet();
    });
    let path: string | undefined;
    if (!job.perform) {
      const [output] = await app.outputs();
      await copyOut(app, "data", output!, (path = join(folder, `mapsay${extname(output!)}`)));
      while (times.length < job.runs) {
        await app.say("undo");
        times.push(await timeRequest(app, job.request, processes));
      }
    }
    return {
      seconds: median(times),
      path,
      peakMB: Math.round(peak - idle),
      enginesMB: Math.round(idle - empty),
      ...(await tasks.jsonValue()),
    };
  } finally {
    await context.close();
  }
}
