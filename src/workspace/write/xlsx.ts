import { Failure } from "../../engine/failure.ts";
import type { Layer } from "../../engine/layer.ts";
import { figure } from "../../engine/wording.ts";
import { stemOf } from "../paths.ts";
import { asText, fitted, hasZone, type Limit, NO_BINARY, NO_CONTROL_CODES, NO_EMPTY_TEXT, NO_INFINITY } from "./fit.ts";
import { flatTable } from "./flat-table.ts";
import { exportLayer } from "./ogr.ts";
import type { WriteRequest } from "./writers.ts";

const MOST_ROWS = 1_048_575;
/** GDAL's limit, which is below Excel's. */
const MOST_COLUMNS = 2000;
const MOST_LETTERS = 32_767;
const FIRST_DAY = "1900-03";

const LIMITS: Limit[] = [
  NO_BINARY,
  NO_INFINITY,
  NO_CONTROL_CODES,
  NO_EMPTY_TEXT,
  asText("integer", "numbers of over 15 digits", (value) => Math.abs(Number(value)) >= 1e15),
  asText("date", "dates before March 1900", (value) => String(value) < FIRST_DAY),
  asText("datetime", "times with a zone or before March 1900", (value) => hasZone(value) || String(value) < FIRST_DAY),
  {
    of: "text",
    when: (value) => String(value).length > MOST_LETTERS,
    change: (value) => String(value).slice(0, MOST_LETTERS).toWellFormed(),
    says: `holds at most ${figure(MOST_LETTERS)} letters in a cell, so longer text is cut in`,
  },
];

/** Text goes into cells of the type text, which a spreadsheet never runs, whatever they begin with. */
export function writeXlsx(request: WriteRequest<Layer>): void {
  const { engine, data, path } = request;
  if (data.count > MOST_ROWS || data.fields.length > MOST_COLUMNS - 3) {
    throw new Failure(
      `A sheet holds at most ${figure(MOST_ROWS)} rows and ${figure(MOST_COLUMNS)} columns. Save it as CSV.`,
    );
  }
  const table = fitted(engine, flatTable(engine, data), "Excel", LIMITS);
  const layerName = stemOf(path)
    .replaceAll(/[[\]'&]/g, "_")
    .slice(0, 31);
  exportLayer({ ...request, data: table, layerName }, ["-f", "XLSX"]);
}
