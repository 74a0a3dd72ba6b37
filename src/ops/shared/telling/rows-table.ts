import { distinctFields, isNumeric, type Value } from "../../../engine/field.ts";
import type { FieldSummary } from "../../../workspace/dataset.ts";
import type { AnswerTable, Column } from "../../answer.ts";
import { madeFields } from "../../args/field.ts";
import { sizeOf, unitFor } from "../../args/quantity.ts";
import type { Source } from "../../scope.ts";
import { measured } from "../load-table.ts";
import type { Engine } from "../../../engine/engine.ts";
import { handyUnit, unitLabel } from "./figures.ts";
import { keysOf, nameField, rowName } from "./row-names.ts";
import type { Telling } from "./sentences.ts";
import { rowWord } from "./subject.ts";

const MOST_ROWS = 50;
export const MOST_GROUPS = 2000;
/** A join adds all of another layer's fields, which would bury the one figure. */
const MOST_ADDED = 5;

/** What earlier steps added. */
function addedFields(source: Source): FieldSummary[] {
  const made = madeFields(source);
  const figures = source.fields.filter(({ name }) => source.grouped?.figures.includes(name));
  if (source.grouped?.keys.length) return [...figures, ...made];
  const few = made.length <= MOST_ADDED;
  return [...(few ? made : [nameField(made) ?? [], figures.length > 0 ? [] : made.at(-1)!].flat()), ...figures];
}

/** The name and the figures, where steps made or sorted on any. Otherwise every field. */
function fieldsToShow(source: Source, by?: FieldSummary, asked?: readonly FieldSummary[]): FieldSummary[] {
  const figures = [...addedFields(source), ...(by ? [by] : [])];
  const rest = source.dataset || figures.length === 0 ? source.fields : [];
  const all = asked ? [...asked, ...(by ? [by] : [])] : [...keysOf(source), ...figures, ...rest];
  return all.filter(({ name, type }, index) => type !== "blob" && all.findIndex((f) => f.name === name) === index);
}

/** The first rows as a table. `by` is the figure that they are in order of. */
export function rowsTable(
  engine: Engine,
  { layer, source, rows }: Telling,
  by?: FieldSummary,
  asked?: readonly FieldSummary[],
): AnswerTable {
  const shown = rows.slice(0, source.grouped ? MOST_GROUPS : MOST_ROWS);
  const fields = fieldsToShow(source, by, asked);
  const names = fields.flatMap(({ name }) => (sizeOf(name) ? [] : name));
  const read = shown.map(({ fid }) => layer.row(fid, names)!);
  const columns = fields.map((field): Column & { cells: Value[] } => {
    const { name, type } = field;
    const size = sizeOf(name);
    if (!size)
      return { name, type, unit: unitLabel(field), cells: read.map((row) => row.values[names.indexOf(name)]!) };
    const sizes = read.map(({ wkb }) => measured(layer, wkb && engine.geos.fromWkb(wkb).repaired(), size));
    const unit = handyUnit(unitFor(size), Math.max(0, ...sizes.map(Number)));
    return { name: `ground ${size}`, type, unit: unit.label, cells: sizes.map((value) => value && value / unit.size) };
  });
  const keys = keysOf(source);
  // A bar needs one label, where a row has several keys or none.
  if (!asked && keys.length !== 1) {
    const name = keys.map((key) => key.name).join(" / ") || rowWord(source);
    const cells = shown.map(({ fid }) => rowName(layer, source, fid));
    columns.splice(keys.length > 0 ? columns.length : 0, 0, { name, type: "text", cells });
  }
  const label = keys.length > 1 && !asked ? columns.length - 1 : 0;
  const figure = fields.findIndex(({ name }) => name === by?.name) + Number(!asked && keys.length === 0);
  const charted = by && isNumeric(by) && shown.length > 1 && figure !== label && (source.grouped ?? source.ranked);
  return {
    name: source.name,
    columns: distinctFields(columns).map(({ name, type, unit }) => ({ name, type, ...(unit && { unit }) })),
    rows: shown.map((_, index) => columns.map(({ cells }) => cells[index]!)),
    total: rows.length,
    ...(charted && { chart: { label, figure } }),
  };
}
