import type { Engine } from "../../engine/engine.ts";
import type { Field } from "../../engine/field.ts";
import { quoted } from "../../engine/sql.ts";
import { counted } from "../../engine/wording.ts";
import { folded } from "./condition-sql.ts";
import type { Table } from "./load-table.ts";

/** Groups go by the exact value, so "Oak" and "oak " are two. That is seldom meant. */
export function noteLookalikes(engine: Engine, { duckdb, table }: Table, keys: readonly Field[]): void {
  for (const { name } of keys.filter(({ type }) => type === "text")) {
    const column = quoted(name);
    const twins = [
      ...duckdb.select(
        `SELECT min(${column}), max(${column}) FROM ${table} GROUP BY ${folded(column)} HAVING count(DISTINCT ${column}) > 1 ORDER BY 1`,
      ),
    ];
    if (twins.length === 0) continue;
    engine.report.note(
      `${name} has ${counted(twins.length, "value")} written in ways that differ only in case or spaces, such as "${twins[0]!.join('" and "')}". They were kept apart. To unite them, first calculate lower(trim("${name}")).`,
    );
  }
}
