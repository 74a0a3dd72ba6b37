import { cellText } from "./cell-text.ts";
import type { Column } from "./column-store.ts";

const MOST_BINS = 20;
const MOST_VALUES = 5;

/** What a whole column holds: how numbers and dates are spread, or else the commonest values. */
export type Profile = { nulls: number; count: number } & (
  | { kind: "spread"; bins: number[]; low: string; high: string }
  | { kind: "common"; values: [text: string, count: number][]; distinct: number }
);

export function profileOf(column: Column): Profile {
  const { duckdb, table, name, type } = column;
  const [count, present] = duckdb.numbers(`SELECT count(*), count(${name}) FROM ${table}`) as [number, number];
  const counts = { count, nulls: count - present };
  const spread = type === "text" || type === "boolean" ? undefined : spreadOf(column);
  if (spread) return { ...counts, kind: "spread", ...spread };
  const top = Array.from(
    duckdb.select(`
      SELECT ${name}, count(*), count(*) OVER () FROM ${table} WHERE ${name} IS NOT NULL
      GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${MOST_VALUES}`),
  );
  const values = top.map(([value, times]): [string, number] => [cellText(value!, type)!, Number(times)]);
  return { ...counts, kind: "common", values, distinct: Number(top[0]?.[2] ?? 0) };
}

function spreadOf({ duckdb, table, name, type }: Column): { bins: number[]; low: string; high: string } | undefined {
  const dated = type === "date" || type === "datetime";
  const measure = dated ? `epoch(${name})` : `CAST(${name} AS DOUBLE)`;
  const shown = (sql: string) => (dated ? `strftime(${sql}, '%Y-%m-%d')` : sql);
  const rows = `FROM ${table} WHERE isfinite(${name})`;
  const [ends] = duckdb.select(
    `SELECT min(${measure}), max(${measure}), ${shown(`min(${name})`)}, ${shown(`max(${name})`)} ${rows}`,
  );
  if (ends![0] === null) return undefined;
  const [least, span] = [Number(ends![0]), Number(ends![1]) - Number(ends![0])];
  // Whole numbers get bins of a whole width, or an even spread would look like a comb.
  const width = type === "integer" ? Math.ceil((span + 1) / MOST_BINS) : span / MOST_BINS || 1;
  const length = type === "integer" ? Math.floor(span / width) + 1 : span > 0 ? MOST_BINS : 1;
  const bins = Array.from({ length }, () => 0);
  const bin = `least(floor((${measure} - '${least}'::DOUBLE) / '${width}'::DOUBLE), ${length - 1})`;
  for (const [at, times] of duckdb.select(`SELECT ${bin}, count(*) ${rows} GROUP BY 1`))
    bins[Number(at)] = Number(times);
  return { bins, low: cellText(ends![2]!, type)!, high: cellText(ends![3]!, type)! };
}
