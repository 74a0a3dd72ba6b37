import type { Engine } from "../../engine/engine.ts";
import { distinctFields, type Field, type Value } from "../../engine/field.ts";
import { quoted, ROW_ID } from "../../engine/sql.ts";
import { counted, figure, listed } from "../../engine/wording.ts";
import { kindOf, sayQuantity, sizeOf, unitFor, unitOfField } from "../args/quantity.ts";
import { sayStatistic, type Stat, type Statistic } from "../args/statistics.ts";
import { type Unit, withUnit } from "../args/unit.ts";
import { Problem } from "../scope.ts";
import { stored, type Table } from "./load-table.ts";
import type { FieldSummary } from "../../workspace/dataset.ts";

/** For the weighted statistics: how much of its feature a piece is, and its own area or length. */
export const WEIGHTS: Field[] = [
  { name: `${ROW_ID} share`, type: "real" },
  { name: `${ROW_ID} weight`, type: "real" },
];
const [SHARE, WEIGHT] = WEIGHTS.map(({ name }) => quoted(name));

const SQL: Record<Stat, (column: string, real: boolean) => string> = {
  count: (column) => `count(${column})`,
  distinct: (column) => `count(DISTINCT ${column})`,
  sum: (column, real) => `${real ? "fsum" : "sum"}(${column})`,
  mean: (column) => `favg(${column})`,
  median: (column) => `median(CAST(${column} AS DOUBLE))`,
  min: (column) => `min(${column})`,
  max: (column) => `max(${column})`,
  stdev: (column) => `stddev_samp(${column})`,
  weighted_sum: (column) => `fsum(${column} * ${SHARE})`,
  weighted_mean: (column) => `fsum(${column} * ${WEIGHT}) / nullif(fsum(${WEIGHT}) FILTER (${column} IS NOT NULL), 0)`,
};

/** The unit of a statistic's figure, where it is a size on the ground. */
export function unitOf({ stat, field }: Statistic, unit?: Unit): Unit | undefined {
  const size = field && stat !== "count" && stat !== "distinct" ? sizeOf(field.name) : undefined;
  return size && unitFor(size, unit);
}

export function checkUnit(list: readonly Statistic[], unit?: Unit): void {
  if (!unit || list.some(({ field }) => field && sizeOf(field.name) && kindOf(sizeOf(field.name)!) === unit.kind))
    return;
  throw new Problem(`Only a ground ${unit.kind} can be given in ${unit.label}. Leave the unit out.`);
}

export const sayUnit = (list: readonly Statistic[], unit?: Unit): string => {
  const labels = new Set(list.flatMap((statistic) => unitOf(statistic, unit)?.label ?? []));
  return labels.size > 0 ? `, in ${listed([...labels])}` : "";
};

/** "mean depth", and with `of`, "number of wells" or "total length of roads". */
export function statisticName(statistic: Statistic, of?: string): string {
  const plain = statistic.stat === "count" || statistic.stat === "distinct" || statistic.stat === "stdev";
  const words = plain ? sayStatistic(statistic) : sayStatistic(statistic).replace(/ (of|ground) /, " ");
  return of ? `${statistic.field ? words : "number"} of ${of}` : words;
}

function fieldFor(statistic: Statistic, wanted?: Unit): Field {
  const { stat, field } = statistic;
  if (!field) return { name: "count", type: "integer" };
  const unit = unitOf(statistic, wanted);
  const base = sizeOf(field.name) ?? field.name;
  const name = unit ? withUnit(stat === "sum" ? base : `${stat}_${base}`, unit) : `${stat}_${base}`;
  if (stat === "count" || stat === "distinct") return { name, type: "integer" };
  return { name, type: stat === "sum" || stat === "min" || stat === "max" ? field.type : "real" };
}

/** The fields that hold some statistics, with names that are free after those in `before`. */
export function statisticFields(
  before: readonly Field[],
  list: readonly Statistic[],
  unit?: Unit,
  of?: string,
): FieldSummary[] {
  const added = list.map((statistic): FieldSummary => {
    const { stat, field } = statistic;
    const own =
      field && stat !== "count" && stat !== "distinct" ? (field.unit ?? unitOfField(field.name)?.label) : undefined;
    // A count of lengths has no unit, whatever its name ends in.
    return {
      ...fieldFor(statistic, unit),
      says: statisticName(statistic, of),
      unit: unitOf(statistic, unit)?.label ?? own ?? "",
    };
  });
  return distinctFields([...before, ...added]).slice(before.length);
}

export const sumsArea = (list: readonly Statistic[]): boolean =>
  list.some(({ stat, field }) => stat === "sum" && field?.name === "$area");

export const quantitiesOf = (list: readonly Statistic[]): string[] => list.flatMap(({ field }) => field?.name ?? []);

export function statisticsSql(list: readonly Statistic[], wanted?: Unit): string[] {
  return list.map((statistic) => {
    const { stat, field } = statistic;
    const sql = SQL[stat](field ? quoted(field.name) : "*", field?.type === "real");
    const unit = unitOf(statistic, wanted);
    return stored(unit ? `${sql} / ${unit.size}` : sql, fieldFor(statistic).type);
  });
}

/** The statistics for each id, in a table whose row ids stand for groups. */
export function statisticsById(
  { duckdb, table }: Table,
  list: readonly Statistic[],
  unit?: Unit,
): Map<number, Value[]> {
  const rows = duckdb.select(`SELECT ${quoted(ROW_ID)}, ${statisticsSql(list, unit).join()} FROM ${table} GROUP BY 1`);
  return new Map(Array.from(rows, ([id, ...values]) => [Number(id), values]));
}

/** Says how many rows a statistic had to leave out. */
export function noteGaps(engine: Engine, { duckdb, table }: Table, list: readonly Statistic[], row = "row"): void {
  for (const name of new Set(quantitiesOf(list))) {
    const [gaps] = duckdb.numbers(`SELECT count(*) - count(${quoted(name)}) FROM ${table}`);
    if (gaps) engine.report.note(`Left ${counted(gaps, row)} with no ${sayQuantity(name)} out of its statistics.`);
  }
}

/** A cell in a sentence. Whole numbers of four digits are mostly years or codes, so `plain` leaves them unmarked. */
export function sayValue(value: Value, { type }: Field, plain = false): string {
  if (value === null) return "no value";
  if (type === "boolean") return value ? "true" : "false";
  const marked = typeof value === "number" && !(plain && Number.isInteger(value));
  return marked ? figure(value, 7) : String(value);
}
