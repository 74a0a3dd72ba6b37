import type { Layer } from "../../engine/layer.ts";
import { folded, literal, numberIn, quoted } from "../../engine/sql.ts";
import type { Condition, Test } from "../args/condition.ts";
import { amountFrom, sizeOf } from "../args/quantity.ts";
import { columnOf } from "./load-table.ts";
import type { DuckDb } from "../../engine/duckdb.ts";
import { Failure, messageOf } from "../../engine/failure.ts";
import { readClause } from "../args/sql-clause.ts";

const TEXT_FUNCTIONS: Record<string, string> = {
  contains: "contains",
  "starts with": "starts_with",
  "ends with": "ends_with",
};

function testSql({ field, is, value, other }: Test, layer: Layer): string {
  const { name, type } = columnOf(layer, field);
  const column = quoted(name);
  const text = folded(`CAST(${column} AS VARCHAR)`);
  if (is === "empty" || is === "not empty") return `coalesce(${text}, '') ${is === "empty" ? "=" : "!="} ''`;
  const second = other === undefined ? undefined : columnOf(layer, other);
  const wanted = folded(second ? `CAST(${quoted(second.name)} AS VARCHAR)` : literal(String(value)));
  if (TEXT_FUNCTIONS[is]) return `${TEXT_FUNCTIONS[is]}(${text}, ${wanted})`;
  // A row with no value is "not residential", though it is neither above nor below a number.
  const operator = is === "!=" ? "IS DISTINCT FROM" : is;
  if (second) {
    if (type === "text") return `${text} ${operator} ${wanted}`;
    // A moment is on a day, and not after it.
    const day = type !== second.type && type.startsWith("date") ? "::DATE" : "";
    return `${column}${day} ${operator} ${quoted(second.name)}${day}`;
  }
  if (sizeOf(name)) return `${column} ${operator} ${amountFrom(String(value))!.base}`;
  if (typeof value !== "string") return `${type === "text" ? numberIn(column) : column} ${operator} ${value}`;
  if (type === "text" || type === "blob") return `${text} ${operator} ${wanted}`;
  // ISO dates sort as text, and cutting them lets "after 2020" mean after all of that year.
  const date = value.replace(/(?<=T.*)(Z|[+-]\d\d:?\d\d)$/, "");
  return `left(strftime(${column}, '%Y-%m-%dT%H:%M:%S'), ${date.length}) ${operator} ${literal(date)}`;
}

function clauseSql(text: string, layer: Layer, duckdb: DuckDb): string {
  const { sql, names } = readClause(
    text,
    layer.fields,
    (name) => columnOf(layer, name.startsWith("$") ? name.toLowerCase() : name).name,
  );
  try {
    duckdb.checkTest(
      names.map((name) => columnOf(layer, name)),
      sql,
    );
  } catch (error) {
    const why = messageOf(error)
      .replace(/^\w+ Error: /, "")
      .replace(/check constraints?/i, "a condition")
      .replace(/^./, (first) => first.toUpperCase())
      .replace(/(?<![.!?])$/, ".");
    throw new Failure(`The SQL condition cannot be used. ${why}`);
  }
  return `coalesce((${sql}), false)`;
}

/** A checked condition as DuckDB's SQL. Names and values only ever enter it quoted. */
export function conditionSql(condition: Condition, layer: Layer, duckdb: DuckDb): string {
  if ("sql" in condition) return clauseSql(condition.sql, layer, duckdb);
  if ("field" in condition) return `coalesce(${testSql(condition, layer)}, false)`;
  if ("not" in condition) return `NOT ${conditionSql(condition.not, layer, duckdb)}`;
  const parts = "all" in condition ? condition.all : condition.any;
  return `(${parts.map((part) => conditionSql(part, layer, duckdb)).join("all" in condition ? " AND " : " OR ")})`;
}
