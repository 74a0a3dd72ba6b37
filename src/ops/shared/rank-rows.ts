import type { Engine } from "../../engine/engine.ts";
import type { Field, Value } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { folded, numberIn, quoted, ROW_ID } from "../../engine/sql.ts";
import { type Condition, namesIn } from "../args/condition.ts";
import { conditionSql } from "./condition-sql.ts";
import { loadTable, stored } from "./load-table.ts";

export interface Ranked {
  fid: number;
  /** What it was sorted on. */
  value: Value;
}

/** The rows that meet a condition, in order. Those with no value come last, and equal ones as in the file. */
export async function rankRows(
  engine: Engine,
  input: Layer,
  { where, by, descending }: { where?: Condition; by?: Field; descending?: boolean },
): Promise<Ranked[]> {
  if (!where && !by) return Array.from(input.rows([], false), ({ fid }) => ({ fid, value: null }));
  const loaded = await loadTable(engine, input, [...(by ? [by.name] : []), ...(where ? namesIn(where) : [])]);
  const column = by ? quoted(by.name) : "";
  // Numbers kept as text go by their size, so that 9 comes before 10.
  const keys = !by ? [] : by.type === "text" ? [numberIn(column), `strip_accents(${folded(column)})`] : [column];
  const ordering = [...keys.map((key) => `${key} ${descending ? "DESC" : "ASC"} NULLS LAST`), "1"];
  const rows = loaded.duckdb.select(
    `SELECT ${quoted(ROW_ID)}, ${by ? stored(column, by.type) : "NULL"} FROM ${loaded.table}
     WHERE ${where ? conditionSql(where, input, loaded.duckdb) : "true"} ORDER BY ${ordering.join()}`,
  );
  return Array.from(rows, ([fid, value = null]) => ({ fid: Number(fid), value }));
}

/** These rows of a layer, in this order. */
export function takeRows(engine: Engine, input: Layer, rows: readonly Ranked[]): Layer {
  const writer = engine.derive(input);
  for (const [index, { fid }] of rows.entries()) {
    engine.report.progress(index / rows.length);
    writer.add(input.geometry ? input.row(fid)!.wkb : null, [fid]);
  }
  return writer.finish();
}
