import Papa from "papaparse";
import type { Layer } from "../../engine/layer.ts";
import { counted } from "../../engine/wording.ts";
import { fitted, NO_BINARY, NO_EMPTY_TEXT } from "./fit.ts";
import { flatTable } from "./flat-table.ts";
import type { WriteRequest } from "./writers.ts";

/** Text that a spreadsheet would run as a formula. A signed number is harmless. */
const FORMULA = /^(?![+-]?[\d.]+$)\s*[=+\-@\t\r]/;
/** Where semicolons separate cells, a spreadsheet starts a cell at one or at a new line, even inside quotes. */
const INNER_FORMULA = /(?<=[;\t\r\n]["\s]*)(?=[=@]|[+-](?![\d.,]*(?:[;\t\r\n]|$)))/g;

export function writeCsv({ engine, data, path }: WriteRequest<Layer>): void {
  const table = fitted(engine, flatTable(engine, data), "CSV", [NO_BINARY, NO_EMPTY_TEXT]);
  const names = table.fields.map((field) => field.name);
  const file = engine.disk.create(path);
  const encoder = new TextEncoder();
  let escaped = 0;
  const put = (row: readonly unknown[]) => {
    const cells = row.map((cell) => (typeof cell === "string" ? cell.replaceAll(INNER_FORMULA, "'") : cell));
    escaped += cells.filter(
      (cell, index) => typeof cell === "string" && (cell !== row[index] || FORMULA.test(cell)),
    ).length;
    file.write(encoder.encode(`${Papa.unparse([cells], { escapeFormulae: FORMULA })}\r\n`));
  };
  // Without this mark, Excel takes UTF-8 for a local code page.
  file.write(encoder.encode("\uFEFF"));
  put(names);
  for (const { values } of table.rows(names)) {
    put(
      values.map((value, index) =>
        value !== null && table.fields[index]!.type === "boolean" ? Boolean(value) : value,
      ),
    );
  }
  if (escaped)
    engine.report.note(`Put ' before ${counted(escaped, "cell")} that a spreadsheet would run as a formula.`);
}
