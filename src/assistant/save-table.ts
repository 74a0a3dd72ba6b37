import { messageOf } from "../engine/failure.ts";
import { figure } from "../engine/wording.ts";
import type { AnswerTable } from "../ops/answer.ts";
import type { PlannedOutput } from "../plan/outputs.ts";
import type { WrittenTable } from "../plan/write-table.ts";
import { sidecarsOf } from "../workspace/entries.ts";
import { safeName } from "../workspace/paths.ts";
import { type Backup, saveOutputs } from "../workspace/saving.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { PlanCard } from "./plan-card.ts";
import { headingOf, isCutShort } from "./table-text.ts";

export type TableFormat = "csv" | "xlsx";

export interface TableServices {
  workspace: Workspace;
  backup: Backup;
  write(table: AnswerTable, output: PlannedOutput): Promise<WrittenTable>;
}

async function freePath(workspace: Workspace, card: PlanCard, name: string, format: TableFormat): Promise<string> {
  await workspace.refresh();
  const input = card.state.checked.steps.flatMap((step) => step.sources).find((source) => source.dataset);
  const directory = await workspace.outputDirectory(input?.dataset?.path);
  const taken = new Set(Array.from(workspace.files.keys(), (path) => path.toLowerCase()));
  for (let number = 1; ; number++) {
    const path = `${directory}${name}${number > 1 ? `_${number}` : ""}.${format}`;
    if (![path.toLowerCase(), ...sidecarsOf(path)].some((part) => taken.has(part))) return path;
  }
}

/** Saves a table of a card's answer. The file becomes one of the card's results, and is undone with them. */
export async function saveTable(
  services: TableServices,
  card: PlanCard,
  table: AnswerTable,
  format: TableFormat,
): Promise<void> {
  const { workspace, backup } = services;
  const { rows, total } = table;
  // A file travels without the conversation, so its name has to say that rows are missing.
  const name = safeName(table.name) + (isCutShort(table) ? `_${rows.length}_of_${total}` : "");
  const short = isCutShort(table) ? [`The file has ${figure(rows.length)} of the ${figure(total)} rows.`] : [];
  const columns = table.columns.map((column) => ({ name: headingOf(column), type: column.type }));
  try {
    const output = { ref: "answer", path: await freePath(workspace, card, name, format), format };
    const written = await services.write({ ...table, columns }, output);
    const revert = await saveOutputs(workspace, written.outputs, [], backup);
    const { status, outputs, notes = [] } = card.state;
    const earlier = status === "done" ? card.revert : undefined;
    card.revert = () => revert().then(earlier);
    card.update({
      status: "done",
      error: undefined,
      outputs: [...(status === "done" ? outputs : []), output],
      notes: [...new Set([...notes, ...short, ...written.notes])],
    });
  } catch (error) {
    card.update({ error: messageOf(error) });
  }
}
