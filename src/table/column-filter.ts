import type { Field } from "../engine/field.ts";

type Sign = "=" | "!=" | "<" | "<=" | ">" | ">=";

export type Test = { is: "empty" | "not empty" } | { is: Sign | "contains"; value: string };

/** What a filter box asks for: tests that must all hold, and the same in words. */
export interface ColumnFilter {
  tests: Test[];
  words: string;
}

const SIGNS: Record<string, Sign> = { "==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=" };
const SIGN_WORDS = { "=": "is", "!=": "is not", "<": "<", "<=": "≤", ">": ">", ">=": "≥" };
const TRUTHS = new Map(
  Object.entries({ true: "true", yes: "true", 1: "true", false: "false", no: "false", 0: "false" }),
);
const NUMBER = /^[+-]?(\d+(\.\d+)?|\.\d+)(e[+-]?\d{1,2})?$/i;
const DATE = /^\d{4}(-\d\d(-\d\d(T\d\d:\d\d(:\d\d)?)?)?)?$/;

const numberIn = (text: string) => (NUMBER.test(text) ? text : undefined);

/** A year, a month, a day or a moment that is in the calendar. */
function dateIn(text: string, withTime: boolean): string | undefined {
  const date = text.toUpperCase().replace(" ", "T");
  if (!DATE.test(date) || (!withTime && date.includes("T"))) return undefined;
  const moment = new Date(`${date}${"0000-01-01T00:00:00".slice(date.length)}Z`);
  return moment.toJSON()?.startsWith(date) ? date : undefined;
}

/** Reads what was typed in a column's box. Gives nothing for an empty box. */
export function readFilter(typed: string, { name, type }: Field): ColumnFilter | { problem: string } | undefined {
  const text = typed.trim();
  if (!text) return undefined;
  const filter = (words: string, ...tests: Test[]) => ({ tests, words: `${name} ${words}` });
  const refuse = (advice: string) => ({
    problem: `“${text}” is not understood, so ${name} is not filtered. ${advice}`,
  });

  // In a column of text, the bare word is one to look for.
  const empty = (type === "text" ? /^is (not )?(?:empty|null)$/i : /^(?:is )?(not )?(?:empty|null)$/i).exec(text);
  if (empty) return empty[1] ? filter("is not empty", { is: "not empty" }) : filter("is empty", { is: "empty" });

  const [, mark, rest] = /^(<=|>=|!=|<>|==|[=<>≠≤≥])?\s*(.*)$/s.exec(text)! as (string | undefined)[];
  const sign = mark === undefined ? undefined : (SIGNS[mark] ?? (mark as Sign));

  if (type === "boolean") {
    const value = TRUTHS.get(rest!.toLowerCase());
    if (!value || (sign && sign !== "=")) return refuse("Type true, false or is empty.");
    return filter(`is ${value}`, { is: "=", value });
  }

  if (type === "text") {
    const value = /^"(.+)"$/s.exec(rest!)?.[1] ?? rest!;
    if (sign === "=" || sign === "!=") {
      if (!value) return refuse(`Put the text after ${sign}, or type is empty.`);
      return filter(`${SIGN_WORDS[sign]} “${value}”`, { is: sign, value });
    }
    if (sign || /^[\d.-]*\d\s*\.\.\s*[\d.-]*$/.test(text))
      return refuse("It holds text, which has no above or below. To look for those very signs, put them in quotes.");
    return filter(`contains “${value}”`, { is: "contains", value });
  }

  const dated = type === "date" || type === "datetime";
  const read = (part: string) => (dated ? dateIn(part, type === "datetime") : numberIn(part));
  const advice = dated
    ? "Try 2024-05-17, > 2024-05, 2020..2024 or is empty."
    : "Try 5, > 5, 3..9 or is empty, with a point for decimals and no commas.";
  const compare = (is: Sign, part: string) => {
    const value = read(part);
    return value ? filter(`${SIGN_WORDS[is]} ${value}`, { is, value }) : refuse(advice);
  };
  const ends = text.split(/\s*\.\.\s*/);
  if (ends.length === 1) return compare(sign ?? "=", rest!);
  if (ends.length > 2 || text.includes("...")) return refuse(advice);
  if (!ends[0]) return compare("<=", ends[1]!);
  if (!ends[1]) return compare(">=", ends[0]);
  const [low, high] = ends.map(read);
  if (!low || !high) return refuse(advice);
  if (dated ? low.slice(0, high.length) > high : Number(low) > Number(high))
    return refuse(`Put the lower end first: ${high}..${low}.`);
  return filter(`is from ${low} to ${high}`, { is: ">=", value: low }, { is: "<=", value: high });
}
