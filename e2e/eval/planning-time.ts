// Times a request to its previewed plan in Chromium: the built-in planner, and beside it the stand-in chat model.
import { cpus } from "node:os";
import { serve } from "../../src/cli/serve.ts";
import { loadCases } from "../../src/evaluation/cases.ts";
import { folderNamed, type FolderSpec } from "../../src/evaluation/folders.ts";
import { generate } from "../../src/evaluation/generate.ts";
import { App, type Files, launchProfile } from "../app.ts";
import { DIST } from "../browser.ts";
import { prepareModel } from "../models/use-model.ts";

const FOLDER = "town-planning";
const [DATASETS, FIELDS] = [200, 100];
/** The chat model takes so long that it gets only some of the requests. */
const FOR_CHAT_MODEL = 5;

const requests = loadCases("/open/")
  .filter(
    ({ folder, before, expect, tags }) =>
      folder === FOLDER && !before && Array.isArray(expect) && !tags.includes("question"),
  )
  .map(({ say }) => say);

/** The folder, filled up with wide layers that no request is about. */
function crowded(own: FolderSpec): FolderSpec {
  const extra = Array.from({ length: DATASETS - Object.keys(own).length }, (_, file) => {
    const fields = Array.from({ length: FIELDS }, (__, field) => [
      `item${field}_${file}`,
      field % 2 ? { min: 0, max: 99 } : ["north", "south", `group ${field}`],
    ]);
    const kind = (["point", "line", "polygon"] as const)[file % 3];
    return [
      `extract_${file}.geojson`,
      { kind, count: 6, crs: "EPSG:4326", fields: Object.fromEntries(fields) as object },
    ];
  });
  return { ...own, ...(Object.fromEntries(extra) as FolderSpec) };
}

/** In the page, from the key press until the reply is there. */
async function timed(app: App, text: string): Promise<{ milliseconds: number; by: string }> {
  await app.box.fill(text);
  const milliseconds = await app.box.evaluate(
    (box: HTMLTextAreaElement) =>
      new Promise<number>((resolve) => {
        const log = document.querySelector(".transcript")!;
        const [turns, start] = [log.querySelectorAll(".turn").length, performance.now()];
        new MutationObserver((_, observer) => {
          if (log.querySelectorAll(".turn").length < turns + 2) return;
          observer.disconnect();
          resolve(performance.now() - start);
        }).observe(log, { childList: true });
        box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }));
      }),
  );
  await app.settled();
  const by = (await app.lastTurn.textContent())!.includes("Built-in phrases") ? "phrases" : "model";
  if (/proposed|question/.test(await app.status())) await app.say("cancel");
  return { milliseconds, by };
}

async function measure(label: string, spec: FolderSpec, texts: string[], chatModel = false): Promise<void> {
  const model = chatModel ? await prepareModel("wllama") : undefined;
  const context = await launchProfile();
  const app = new App(context.pages()[0]!);
  await app.page.goto(server.url);
  await app.page.getByText("Ready offline").waitFor();
  await model?.apply(app.page);
  await app.openFolder((await generate(spec)) as Files);
  // The first plan waits for the model to load.
  await timed(app, "would you mind working out for me roughly what we have here");
  const results: Awaited<ReturnType<typeof timed>>[] = [];
  for (const text of texts) results.push(await timed(app, text));
  for (const who of ["phrases", "model"]) {
    const times = results.flatMap(({ by, milliseconds }) => (by === who ? milliseconds : [])).toSorted((a, b) => a - b);
    const at = (share: number) => Math.round(times[Math.ceil(times.length * share) - 1]!);
    if (times.length > 0)
      console.log(`${label}, ${who}: median ${at(0.5)} ms, slowest ${at(1)} ms, of ${times.length}`);
  }
  await context.close();
  await model?.close();
}

const server = await serve({ root: DIST, port: 0 });
const own = folderNamed(FOLDER);
console.log(`${cpus().length} × ${cpus()[0]!.model}`);
await measure(`Built in, ${Object.keys(own).length} datasets`, own, requests);
await measure(`Built in, ${DATASETS} datasets of ${FIELDS} fields`, crowded(own), requests);
if (!process.argv.includes("--no-chat-model"))
  await measure("Stand-in in wllama", own, requests.slice(0, FOR_CHAT_MODEL), true);
await server.close();
