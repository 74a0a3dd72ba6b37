import { listed } from "../../engine/wording.ts";
import { nearest } from "../args/words.ts";
import { Problem } from "../scope.ts";
import { folded } from "../../engine/sql.ts";
import {
  alike,
  asDate,
  asNumber,
  asText,
  choice,
  finite,
  integer,
  isEmpty,
  numberType,
  real,
  type Term,
  test,
  text,
} from "./term.ts";

interface Definition {
  /** The least and the most arguments. */
  takes: [number, number];
  make(args: Term[], name: string): Term;
}

/** `kinds` has a letter for each argument: a number, a whole number, a text or a date. Those after "?" are optional. */
function typed(kinds: string, make: (...sql: string[]) => Term): Definition {
  const letters = kinds.replace("?", "");
  const convert = (term: Term, letter: string, name: string) => {
    if (letter === "t") return asText(term);
    if (letter === "d") return asDate(term, name).sql;
    return `CAST(${asNumber(term, name)} AS ${letter === "w" ? "INTEGER" : "DOUBLE"})`;
  };
  return {
    takes: [kinds.split("?")[0]!.length, letters.length],
    make: (args, name) => make(...args.map((term, index) => convert(term, letters[index]!, name))),
  };
}

const whole = (sql: string) => integer(`TRY_CAST(${sql} AS BIGINT)`);
const positive = (sql: string) => `nullif(greatest(${sql}, 0), 0)`;
const textTest = (name: string) => typed("tt", (a, b) => test(`${name}(${folded(a)}, ${folded(b)})`));
const datePart = (name: string) => typed("d", (date) => integer(`${name}(${date})`));

/** With one argument, of the whole layer. With several, of the row's values, and null if any is. */
const extreme = (layer: string, row: string): Definition => ({
  takes: [1, Infinity],
  make(args, name) {
    const { type, sql } = alike(args, name);
    if (type === "text") asNumber(args[0]!, name);
    if (args.length === 1) return { type, sql: `${layer}(${sql[0]}) OVER ()` };
    return {
      type,
      sql: `(CASE WHEN ${sql.map((item) => `${item} IS NOT NULL`).join(" AND ")} THEN ${row}(${sql.join()}) END)`,
    };
  },
});

const FUNCTIONS: Record<string, Definition> = {
  round: typed("n?w", (x, digits) => (digits ? real(`round(${x}, ${digits})`) : whole(`round(${x})`))),
  floor: typed("n", (x) => whole(`floor(${x})`)),
  ceil: typed("n", (x) => whole(`ceil(${x})`)),
  abs: { takes: [1, 1], make: (args, name) => ({ type: numberType(args), sql: `abs(${asNumber(args[0]!, name)})` }) },
  sqrt: typed("n", (x) => finite(`pow(${x}, 0.5)`)),
  exp: typed("n", (x) => finite(`exp(${x})`)),
  ln: typed("n", (x) => real(`ln(${positive(x)})`)),
  log10: typed("n", (x) => real(`log10(${positive(x)})`)),
  pi: typed("", () => real("pi()")),
  min: extreme("min", "least"),
  max: extreme("max", "greatest"),
  sum: typed("n", (x) => real(`fsum(${x}) OVER ()`)),
  mean: typed("n", (x) => real(`favg(${x}) OVER ()`)),
  upper: typed("t", (value) => text(`upper(${value})`)),
  lower: typed("t", (value) => text(`lower(${value})`)),
  trim: typed("t", (value) => text(`trim(${value})`)),
  length: typed("t", (value) => integer(`length(${value})`)),
  left: typed("tw", (...args) => text(`left(${args.join()})`)),
  right: typed("tw", (...args) => text(`right(${args.join()})`)),
  substr: typed("tw?w", (...args) => text(`substr(${args.join()})`)),
  replace: typed("ttt", (...args) => text(`replace(${args.join()})`)),
  // SQL's lpad cuts a longer text short, which would make two codes one.
  pad: typed("tw?t", (value, width, filler = "'0'") =>
    text(`lpad(${value}, CAST(greatest(least(${width}, 255), length(${value})) AS INTEGER), ${filler})`),
  ),
  concat: { takes: [1, Infinity], make: (args) => text(`concat(${args.map(asText).join()})`) },
  contains: textTest("contains"),
  starts_with: textTest("starts_with"),
  ends_with: textTest("ends_with"),
  text: typed("t", text),
  number: typed("t", (value) => finite(`TRY_CAST(${value} AS DOUBLE)`)),
  date: typed("t", (value) => ({
    type: "date",
    sql: `TRY_CAST(regexp_extract(${value}, '^\\s*(\\d{4}[-/]\\d\\d?[-/]\\d\\d?)', 1) AS DATE)`,
  })),
  year: datePart("year"),
  month: datePart("month"),
  day: datePart("day"),
  weekday: datePart("isodow"),
  if: { takes: [2, 3], make: ([condition, ...values]) => choice([condition!], values) },
  coalesce: {
    takes: [2, Infinity],
    make(args, name) {
      const { type, sql } = alike(args, name);
      return { type, sql: `coalesce(${sql.join()})` };
    },
  },
  is_empty: { takes: [1, 1], make: ([value]) => isEmpty(value!) },
};

const OTHER_NAMES = new Map(
  Object.entries({
    avg: "mean",
    average: "mean",
    ceiling: "ceil",
    len: "length",
    substring: "substr",
    lpad: "pad",
    to_string: "text",
    to_real: "number",
    to_date: "date",
    ifnull: "coalesce",
  }),
);

export function called(said: string, args: Term[]): Term {
  const name = OTHER_NAMES.get(said) ?? said;
  if (!Object.hasOwn(FUNCTIONS, name))
    throw new Problem(
      `There is no function ${said}. The nearest: ${listed(nearest(said, Object.keys(FUNCTIONS), 3))}.`,
    );
  const definition = FUNCTIONS[name]!;
  const [least, most] = definition.takes;
  if (args.length < least || args.length > most) {
    const wanted = least === most ? least : most === Infinity ? `${least} or more` : `${least} or ${most}`;
    throw new Problem(`${said}() takes ${wanted} in its brackets, and is given ${args.length}.`);
  }
  if (/^(sum|mean|min|max)$/.test(name) && args.length === 1 && args[0]!.sql.includes(") OVER ()"))
    throw new Problem(`${said}() cannot hold another figure of the whole layer. Calculate that in a step of its own.`);
  return definition.make(args, `${said}()`);
}
