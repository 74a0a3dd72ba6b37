import Papa from "papaparse";
import type { Layer } from "../../engine/layer.ts";
import { counted } from "../../engine/wording.ts";
import { flatTable } from "./flat-table.ts";
import type { WriteRequest } from "./writers.ts";

/** Text that a spreadsheet would run as a formula. A signed number is harmless. */
const FORMULA = /^(?![+-]?[\d.]+$)\s*[=+\-@\t\r]/;

export function writeCsv({ engine, data, path }: WriteRequest<Layer>): void {
  const table = flatTable(engine, data);
  const names = table.fields.map((field) => field.name);
  const file = engine.disk.create(path);
  const encoder = new TextEncoder();
  let escaped = 0;
  const put = (cells: readonly unknown[]) => {
    escaped += cells.filter((cell) => typeof cell === "string" && FORMULA.test(cell)).length;
    const plain = cells.map((cell) => (cell instanceof Uint8Array ? null : cell));
    file.write(encoder.encode(`${Papa.unparse([plain], { escapeFormulae: FORMULA })}\r\n`));
  };
  // Without this mark, Excel takes UTF-8 for a local code page.
  file.write(encoder.encode("\uFEFF"));
  put(names);
  for (const { values } of table.rows(names)) put(values);
  if (escaped)
    engine.report.note(`Put ' before ${counted(escaped, "cell")} that a spreadsheet would run as a formula.`);
}
