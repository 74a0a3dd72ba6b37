import type { FieldType } from "../engine/field.ts";
import { folded, literal } from "../engine/sql.ts";
import { SHOWN_DIGITS } from "./cell-text.ts";
import type { Test } from "./column-filter.ts";

/** One test of a column as DuckDB's SQL, by the same rules as a condition in a request. */
export function testSql(test: Test, column: string, type: FieldType): string {
  if (!("value" in test)) {
    const empty = type === "text" ? `coalesce(trim(${column}), '') = ''` : `${column} IS NULL`;
    return test.is === "empty" ? empty : `NOT (${empty})`;
  }
  const value = literal(test.value);
  if (test.is === "contains") return `contains(${folded(column)}, ${folded(value)})`;
  // A row with no value is "not 5", though it is neither above nor below it.
  const operator = test.is === "!=" ? "IS DISTINCT FROM" : test.is;
  if (type === "text") return `${folded(column)} ${operator} ${folded(value)}`;
  if (type === "boolean") return `${column} = CAST(${value} AS BOOLEAN)`;
  if (type === "date" || type === "datetime")
    return `left(strftime(${column}, '%Y-%m-%dT%H:%M:%S'), ${test.value.length}) ${operator} ${value}`;
  // Long ids would lose their last digits as doubles.
  const exact = type !== "real" && /^-?\d{1,30}$/.test(test.value);
  const number = `CAST(${value} AS ${exact ? "HUGEINT" : "DOUBLE"})`;
  if (type !== "real" || (test.is !== "=" && test.is !== "!=")) return `${column} ${operator} ${number}`;
  // A number copied from a cell must find that cell, which shows it rounded.
  const shown = `TRY_CAST(printf('%.${SHOWN_DIGITS}g', ${column}) AS DOUBLE)`;
  const same = `coalesce(${column} = ${number} OR (${column} != trunc(${column}) AND ${shown} = ${number}), false)`;
  return test.is === "=" ? same : `NOT ${same}`;
}
