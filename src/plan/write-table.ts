import type { Engine } from "../engine/engine.ts";
import type { AnswerTable } from "../ops/answer.ts";
import type { PlannedOutput } from "./outputs.ts";
import type { JobResult } from "./run.ts";
import { writeOutput } from "./write-outputs.ts";

export type WrittenTable = Pick<JobResult, "outputs" | "notes">;

/** Writes an answer's table as it stands, without looking at the data again. */
export async function writeTable(engine: Engine, table: AnswerTable, output: PlannedOutput): Promise<WrittenTable> {
  try {
    const writer = engine.newLayer({ name: table.name, geometry: undefined, add: table.columns });
    for (const row of table.rows) writer.add(null, [], row);
    const written = await writeOutput(engine, output, { data: writer.finish() });
    return { outputs: written.map((file) => ({ ...file, ref: output.ref })), notes: engine.report.takeNotes() };
  } finally {
    engine.clear();
  }
}
