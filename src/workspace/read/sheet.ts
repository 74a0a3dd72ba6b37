import { Failure } from "../../engine/failure.ts";
import { distinctFields } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { counted } from "../../engine/wording.ts";
import { parseNumber } from "./cell-text.ts";
import { placeRows } from "./coordinates.ts";
import type { OpenRequest } from "./reader.ts";
import { type Habits, SheetColumn } from "./sheet-column.ts";
import { checkFields } from "./sizes.ts";

const ROWS_TO_FIND_HEADER = 40;
const UNIT = /^[([](?![\d.,]+.$).+[)\]]$|^-+$/;

type Rows = () => Iterable<string[]>;

/** What 1.234 is: in a workbook a fraction, in text a fraction unless other cells disagree, with semicolons unknown. */
type Origin = "workbook" | "text" | "semicolons";

interface Line {
  number: number;
  cells: string[];
  filled: number;
  afterGap: boolean;
}

function* linesOf(rows: Rows): Generator<Line> {
  let [number, previous] = [0, 0];
  for (const row of rows()) {
    // Spreadsheets write ="007" to keep a code's zeros.
    const cells = row.map((cell) => (cell.includes("=") ? cell.trim().replace(/^="(.*)"$/, "$1") : cell.trim()));
    const filled = cells.reduce((count, cell) => (cell ? count + 1 : count), 0);
    number++;
    if (filled === 0) continue;
    yield { number, cells, filled, afterGap: number > previous + 1 };
    previous = number;
  }
}

function firstLines(rows: Rows): Line[] {
  const first: Line[] = [];
  for (const line of linesOf(rows)) if (first.push(line) === ROWS_TO_FIND_HEADER) break;
  return first;
}

/** Rows of text that an unquoted separator has made longer than most. One of them must not pass for the header. */
function overlongRows(lines: readonly Line[]): Line[] {
  const lengths = lines.map(({ cells }) => cells.length);
  const often = (length: number) => lengths.filter((other) => other === length).length;
  const [usual = 0] = lengths.toSorted((a, b) => often(b) - often(a) || a - b);
  return lines.filter(
    ({ cells: { length }, afterGap }, index) =>
      index > 0 && !afterGap && length > usual && (usual > 1 || lengths[index + 1] !== length),
  );
}

/** The first row that is about as wide as the table; those above it are titles. */
function findHeader(first: readonly Line[]): Line {
  const width = Math.max(...first.map((line) => line.filled));
  const header = first.find((line) => line.filled + Number(line.filled > 1 && !line.cells[0]) >= 0.75 * width);
  if (!header) throw new Failure("It is empty. Save it again with its rows.");
  if (header.cells.every((cell) => !cell || parseNumber(cell, ".") !== undefined)) {
    throw new Failure(`Row ${header.number} has numbers where the column names should be. Add a row of names.`);
  }
  return header;
}

/** Merged cells leave gaps: beside a name that spans several columns, and under one that spans both rows. */
function checkOneHeader(first: readonly Line[], header: Line): void {
  const [next, ...rest] = first.slice(first.indexOf(header) + 1);
  const start = header.cells.findIndex(Boolean);
  if (next?.number !== header.number + 1 || next.cells[start] || rest.length === 0) return;
  const spans = next.cells.some((cell, index) => cell && index > start && !header.cells[index]);
  if (spans && rest.every(({ cells }) => cells[start]))
    throw new Failure(
      `Rows ${header.number} and ${next.number} both seem to hold column names. Give each column its name in one row.`,
    );
}

/** Such as "(m)", "[kg]" or "-", right under the names. */
const isUnits = ({ number, cells }: Line, header: Line): boolean =>
  number === header.number + 1 && header.filled > 1 && cells.every((cell) => !cell || UNIT.test(cell));

/** The data rows: not the header again, nor its units, nor the notes and totals under the table. */
function* bodyOf(rows: Rows, header: Line, onFooter: (lines: Line[]) => void): Generator<Line> {
  let footer: Line[] = [];
  for (const line of linesOf(rows)) {
    if (line.number <= header.number || line.cells.every((cell, index) => cell === header.cells[index])) continue;
    if (isUnits(line, header)) continue;
    const first = line.cells.find(Boolean)!;
    const remark =
      line.filled === 1 && header.filled > 1 && (line.afterGap || footer.length > 0 || /^#|: /.test(first));
    if (remark || /^(grand )?totals?:?$/i.test(first)) footer.push(line);
    else {
      yield* footer;
      footer = [];
      yield line;
    }
  }
  onFooter(footer);
}

function agreed<Item>(choices: readonly Item[][]): Item | undefined {
  const certain = new Set(choices.filter((left) => left.length === 1).flat());
  return certain.size === 1 ? [...certain][0] : undefined;
}

/**
 * Makes a typed table of rows of text as people save them. The rows are read twice, first to settle each column's
 * type from all its cells.
 */
export function readSheet(request: OpenRequest, rows: Rows, origin: Origin): Layer {
  const { engine, name } = request;
  const top = firstLines(rows);
  const overlong = origin === "workbook" ? [] : overlongRows(top);
  const header = findHeader(top.filter((line) => !overlong.includes(line)));
  checkFields(header.filled);
  checkOneHeader(top, header);
  if (header !== top[0])
    engine.report.note(`Took row ${header.number} of ${name} for its column names, and left out what is above.`);
  const columns = header.cells.map((cell) => new SheetColumn(cell.replaceAll(/\s+/g, " ").replace(/^# ?(?=\w)/, "")));
  const under = top.find((line) => isUnits(line, header));
  if (under) engine.report.note(`Left out row ${under.number} of ${name}, which gives units.`);
  const noteFooter = (lines: Line[]) => {
    if (lines[0])
      engine.report.note(`Left out ${counted(lines.length, "row")} of totals or notes at the end of ${name}.`);
  };
  let [shortRows, last] = [0, header];
  for (last of bodyOf(rows, header, noteFooter)) {
    if (last.cells.length > columns.length && last.cells.slice(columns.length).some(Boolean)) {
      throw new Failure(
        `Row ${last.number} has more cells than the header. Put quotes round cells that hold a separator.`,
      );
    }
    if (last.cells.length < header.filled) shortRows++;
    for (let index = 0; index < columns.length; index++) columns[index]!.see(last.cells[index] ?? "");
  }
  if (origin !== "workbook" && shortRows === 1 && last.cells.length < header.filled) {
    throw new Failure(
      `Its last row, ${last.number}, stops short. The file may be cut off: complete or remove that row.`,
    );
  }
  const habits: Habits = {
    mark: origin === "workbook" ? undefined : agreed(columns.map((column) => column.marks)),
    usualMark: origin === "semicolons" ? undefined : ".",
    order: agreed(columns.map((column) => column.orders)),
  };
  const fields = distinctFields(
    columns
      .map((column, index) => ({ index, name: column.name || `field_${index + 1}`, ...column.reading(habits) }))
      .filter(({ index }) => columns[index]!.name || columns[index]!.filled),
  );
  for (const field of fields) if (field.doubt) engine.report.note(`${field.name} of ${name} ${field.doubt}.`);
  const writer = engine.newLayer({ name, geometry: undefined, add: fields });
  for (const { cells } of bodyOf(rows, header, () => {})) {
    writer.add(
      null,
      [],
      fields.map((field) => field.read(cells[field.index] ?? "")),
    );
  }
  return placeRows(request, writer.finish());
}
