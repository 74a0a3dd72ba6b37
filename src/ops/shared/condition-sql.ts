import type { Layer } from "../../engine/layer.ts";
import { literal, quoted } from "../../engine/sql.ts";
import type { Condition, Test } from "../args/condition.ts";

const TEXT_FUNCTIONS: Record<string, string> = {
  contains: "contains",
  "starts with": "starts_with",
  "ends with": "ends_with",
};

function testSql({ field, is, value }: Test, layer: Layer): string {
  const { name, type } = layer.field(field);
  const column = quoted(name);
  const folded = (sql: string) => `lower(nfc_normalize(trim(${sql})))`;
  const text = folded(`CAST(${column} AS VARCHAR)`);
  if (is === "empty" || is === "not empty") return `coalesce(${text}, '') ${is === "empty" ? "=" : "!="} ''`;
  if (TEXT_FUNCTIONS[is]) return `${TEXT_FUNCTIONS[is]}(${text}, ${folded(literal(String(value)))})`;
  // A row with no value is "not residential", though it is neither above nor below a number.
  const operator = is === "!=" ? "IS DISTINCT FROM" : is;
  if (typeof value !== "string")
    return `${type === "text" ? `TRY_CAST(${column} AS DOUBLE)` : column} ${operator} ${value}`;
  if (type === "text" || type === "blob") return `${text} ${operator} ${folded(literal(value))}`;
  // ISO dates sort as text, and cutting them lets "after 2020" mean after all of that year.
  const date = value.replace(/(?<=T.*)(Z|[+-]\d\d:?\d\d)$/, "");
  return `left(strftime(${column}, '%Y-%m-%dT%H:%M:%S'), ${date.length}) ${operator} ${literal(date)}`;
}

/** A checked condition as DuckDB's SQL. Names and values only ever enter it quoted. */
export function conditionSql(condition: Condition, layer: Layer): string {
  if ("field" in condition) return `coalesce(${testSql(condition, layer)}, false)`;
  if ("not" in condition) return `NOT ${conditionSql(condition.not, layer)}`;
  const parts = "all" in condition ? condition.all : condition.any;
  return `(${parts.map((part) => conditionSql(part, layer)).join("all" in condition ? " AND " : " OR ")})`;
}
