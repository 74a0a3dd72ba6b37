import type { FieldType } from "../../engine/field.ts";
import { folded, literal } from "../../engine/sql.ts";
import { parseDate } from "../../workspace/read/cell-text.ts";
import { Problem } from "../scope.ts";
import { stored } from "../shared/load-table.ts";

/** A part of a formula, typed and in SQL. */
export interface Term {
  type: FieldType | "null";
  sql: string;
  /** What it says, if it is a plain text. */
  text?: string;
}

export const isDate = ({ type }: Term): boolean => type === "date" || type === "datetime";

function refuse(term: Term, wanted: string, what: string): never {
  const given = term.text === undefined ? `a value of the type ${term.type}` : `the text "${term.text}"`;
  const hint = term.type === "text" && term.text === undefined ? " Turn text into one with number() or date()." : "";
  throw new Problem(`In the formula, ${what} needs ${wanted}, and is given ${given}.${hint}`);
}

export function asNumber(term: Term, what: string): string {
  if (term.type === "boolean" || term.type === "null") return `CAST(${term.sql} AS BIGINT)`;
  return term.type === "integer" || term.type === "real" ? term.sql : refuse(term, "a number", what);
}

export const asTest = (term: Term, what: string): string =>
  term.type === "boolean" ? term.sql : refuse(term, "a condition", what);

export function asText({ type, sql }: Term): string {
  if (type === "real") return `regexp_replace(CAST(${sql} AS VARCHAR), '\\.0$', '')`;
  return type === "text" ? sql : `CAST(${type === "null" ? sql : stored(sql, type)} AS VARCHAR)`;
}

/** A date, or a text that can only mean one. */
export function asDate(term: Term, what: string): Term {
  if (isDate(term)) return term;
  const [date, other] = (["day first", "month first"] as const).map((order) => parseDate(term.text ?? "", order));
  if (!(date ?? other) || (date && other && date !== other)) refuse(term, "a date such as '2024-01-31'", what);
  const iso = (date ?? other)!;
  return iso.length > 10
    ? { type: "datetime", sql: `TIMESTAMP ${literal(iso.slice(0, 19))}` }
    : { type: "date", sql: `DATE ${literal(iso)}` };
}

export const numberType = (terms: readonly Term[]): FieldType =>
  terms.some(({ type }) => type === "real") ? "real" : "integer";

export const real = (sql: string): Term => ({ type: "real", sql });
export const integer = (sql: string): Term => ({ type: "integer", sql });
export const text = (sql: string): Term => ({ type: "text", sql });
export const test = (sql: string): Term => ({ type: "boolean", sql: `(${sql})` });

/** DuckDB takes NaN and infinity for the largest numbers, so they become null before anything compares them. */
export const finite = (sql: string): Term => real(`nullif(nullif(nullif(${sql}, 'nan'), 'inf'), '-inf')`);

/** Values that stand for one another, as the branches of a choice do, in the one type that suits them all. */
export function alike(terms: readonly Term[], what: string): { type: Term["type"]; sql: string[] } {
  const known = terms.filter(({ type }) => type !== "null");
  const all = (convert: (term: Term) => string) => terms.map((term) => (term.type === "null" ? "NULL" : convert(term)));
  if (known.every(({ type }) => type === known[0]!.type))
    return { type: known[0]?.type ?? "null", sql: all(({ sql }) => sql) };
  if (!known.some(isDate)) return { type: numberType(known), sql: all((term) => asNumber(term, what)) };
  const timed = known.some((term) => asDate(term, what).type === "datetime");
  return { type: timed ? "datetime" : "date", sql: all((term) => asDate(term, what).sql) };
}

export function compared(left: Term, sign: string, right: Term): Term {
  if (left.type === "null" || right.type === "null")
    throw new Problem('To test for a missing value, write "is empty".');
  const { type, sql } = alike([left, right], `"${sign}"`);
  if (type === "text" && /[<>]/.test(sign)) refuse(left, "a number or a date", `"${sign}"`);
  const byDay = type === "datetime" && [left, right].some((term) => asDate(term, sign).type === "date");
  return test(
    sql.map((side) => (type === "text" ? folded(side) : byDay ? `CAST(${side} AS DATE)` : side)).join(` ${sign} `),
  );
}

export const isEmpty = (term: Term): Term =>
  test(term.type === "text" ? `coalesce(trim(${term.sql}), '') = ''` : `${term.sql} IS NULL`);

/** A row whose tests cannot be decided gets null, and not the last value: an unknown depth is not "shallow". */
export function choice(tests: readonly Term[], values: readonly Term[]): Term {
  const conditions = tests.map((term) => asTest(term, '"if"'));
  const { type, sql } = alike(values, 'each branch of "if"');
  const whens = [...conditions, `NOT (${conditions.join(" OR ")})`];
  return { type, sql: `(CASE ${sql.map((value, index) => `WHEN ${whens[index]} THEN ${value}`).join(" ")} END)` };
}
