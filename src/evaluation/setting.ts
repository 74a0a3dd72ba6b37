import { Runs } from "../assistant/runs.ts";
import { PlanCard } from "../assistant/plan-card.ts";
import type { Catalog, Step } from "../ops/scope.ts";
import { checkPlan } from "../plan/check.ts";
import { runJob } from "../plan/run.ts";
import { Project } from "../project/project.ts";
import { Desk, type Files, knownCrs } from "../testing/desk.ts";
import type { Case } from "./cases.ts";
import { folderNamed } from "./folders.ts";
import { generate } from "./generate.ts";

const desks = new Map<string, Promise<{ desk: Desk; files: Files }>>();
const catalogs = new Map<string, Promise<Catalog>>();

function cached<T>(cache: Map<string, T>, key: string, make: () => T): T {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}

/** What keeps a plan from running, if anything. */
export function faultsOf(steps: readonly Step[], catalog: Catalog): string[] {
  const { problems, needs } = checkPlan(steps, catalog);
  return [...problems, ...needs.map(({ text }) => text)];
}

/** Reading a folder takes longer than most runs, so each is opened once and cleared of results. */
async function cleanDesk(folder: string): Promise<Desk> {
  const { desk, files } = await cached(desks, folder, async () => {
    const files = await generate(folderNamed(folder));
    return { desk: await Desk.with(files), files };
  });
  for (const path of desk.paths) if (!Object.hasOwn(files, path)) desk.folder.files.delete(path);
  await desk.workspace.refresh();
  return desk;
}

/** A case's folder on the real engines, as it is when the request is typed. It lasts until the next one is made. */
export class Setting {
  readonly project = new Project();
  private readonly runs: Runs;

  private constructor(readonly desk: Desk) {
    const { workspace, engine } = desk;
    this.runs = new Runs({
      workspace,
      project: this.project,
      knownCrs,
      backup: (file) => Promise.resolve(file),
      run: (job, onProgress) => runJob(engine, { ...job, steps: structuredClone(job.steps) }, onProgress),
    });
  }

  static async of({ folder, before }: Pick<Case, "folder" | "before">): Promise<Setting> {
    const setting = new Setting(await cleanDesk(folder));
    const [unread] = setting.desk.workspace.state.unreadable;
    if (unread) throw new Error(`${unread.id} of ${folder} cannot be read: ${unread.reason}`);
    const error = before && (await setting.run(before)).state.error;
    if (error) throw new Error(`The plan before failed: ${error}`);
    return setting;
  }

  catalog(): Promise<Catalog> {
    return this.runs.catalog();
  }

  /** Gives the card, done or failed. */
  async run(steps: readonly Step[]): Promise<PlanCard> {
    const card = new PlanCard("Evaluation", steps, await this.catalog(), {});
    await this.runs.run(card, new AbortController().signal);
    return card;
  }
}

export function catalogOf(item: Pick<Case, "folder" | "before">): Promise<Catalog> {
  return cached(catalogs, JSON.stringify([item.folder, item.before]), async () => (await Setting.of(item)).catalog());
}

/** A case's plans, with the last result in place of "$last". */
export function expectedPlans({ expect }: Case, { last, recall = [] }: Catalog): Step[][] {
  if (typeof expect === "string") return [];
  return expect.map((steps) => {
    const text = JSON.stringify(steps);
    if (!text.includes('"$last"')) return steps;
    // What a question was about is no file, so its steps come first again.
    const shifted = text.replaceAll(/\$step(\d+)/g, (_, number) => `$step${Number(number) + recall.length}`);
    const ref = recall.length > 0 ? `$step${recall.length}` : (last[0] ?? "$last");
    return [...recall, ...(JSON.parse(shifted.replaceAll('"$last"', JSON.stringify(ref))) as Step[])];
  });
}
