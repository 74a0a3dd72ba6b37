import type { Data, Engine } from "../engine/engine.ts";
import { Failure, messageOf } from "../engine/failure.ts";
import { findOp } from "../ops/registry.ts";
import type { Input } from "../workspace/dataset.ts";
import { openDataset } from "../workspace/open.ts";
import { baseName, folderOf } from "../workspace/paths.ts";
import type { Output } from "../workspace/saving.ts";
import { WRITE_FORMATS } from "../workspace/write/writers.ts";
import type { CheckedStep } from "./check.ts";
import type { PlannedOutput } from "./outputs.ts";

export interface Job {
  steps: CheckedStep[];
  inputs: Input[];
  outputs: PlannedOutput[];
}

export interface Progress {
  /** From 0. One past the last step while the results are written. */
  step: number;
  share: number;
}

export interface JobResult {
  outputs: Output[];
  answers: string[];
  /** What was assumed, repaired, renamed or left out. */
  notes: string[];
}

async function write(engine: Engine, data: Data, output: PlannedOutput): Promise<Output> {
  const path = engine.disk.scratch(baseName(output.path));
  const writer = await WRITE_FORMATS[output.format].load();
  await writer({ ...output, engine, data: data as never, path });
  const names = engine.disk.list(folderOf(path));
  const files = names.map((name) => [folderOf(output.path) + name, engine.disk.blob(folderOf(path) + name)] as const);
  return { path: output.path, files: new Map(files) };
}

/** Runs checked steps in scratch space. It gives back whole files, and cannot itself touch the user's folder. */
export async function runJob(engine: Engine, job: Job, onProgress: (progress: Progress) => void): Promise<JobResult> {
  const opened = new Map<string, Data>();
  const result: JobResult = { outputs: [], answers: [], notes: [] };
  let doing = "";
  const begin = (step: number, what: string) => {
    doing = what;
    engine.report.onProgress = (share) => onProgress({ step, share });
    onProgress({ step, share: 0 });
  };
  try {
    for (const [index, step] of job.steps.entries()) {
      begin(index, job.steps.length > 1 ? `Step ${index + 1} failed. ` : "");
      for (const { ref } of step.sources) {
        if (opened.has(ref)) continue;
        opened.set(
          ref,
          await openDataset(
            engine,
            job.inputs.find((input) => input.dataset.id === ref)!,
          ),
        );
      }
      const op = findOp(step.op)!;
      const args = Object.entries(step.args).map(([name, value]) => [
        name,
        op.args[name]!.open?.(value, (source) => opened.get(source.ref)!) ?? value,
      ]);
      const { data, answer } = await op.run(Object.fromEntries(args), engine);
      // A step may pass its input on unchanged, which then keeps its name.
      if (data && ![...opened.values()].includes(data)) data.name = step.result!.name;
      if (data) opened.set(step.result!.ref, data);
      if (answer) result.answers.push(answer);
      engine.endStep();
    }
    for (const output of job.outputs) {
      begin(job.steps.length, `${baseName(output.path)} could not be written. `);
      result.outputs.push(await write(engine, opened.get(output.ref)!, output));
    }
    return { ...result, notes: engine.report.takeNotes() };
  } catch (error) {
    const message = doing + messageOf(engine.disk.fault ?? error);
    // Anything but a Failure tells the caller that this engine can no longer be trusted.
    throw error instanceof Failure ? new Failure(message) : new Error(message, { cause: error });
  } finally {
    engine.clear();
  }
}
