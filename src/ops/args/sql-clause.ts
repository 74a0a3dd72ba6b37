import type { Field } from "../../engine/field.ts";
import { quoted } from "../../engine/sql.ts";
import { Problem } from "../scope.ts";

const TOKEN =
  /\s*('(?:[^']|'')*'|"(?:[^"]|"")+"|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|\$?[\p{L}_][\p{L}\p{M}\d_]*|--|\/\*|<=|>=|<>|!=|==|\|\||::|\/\/|\S)/giu;
const MARK = /^(<=|>=|<>|!=|==|\|\||::|\/\/|[-+*/%^<>=(),~])$/;
const NAME = /^(".+"|\$?[\p{L}_].*)$/su;
const STATEMENT = /^(select|with|values|table|pivot|unpivot|describe|summarize|show|union)$/i;
const KEYWORDS = new Set(
  "and or not in is null true false between like ilike glob similar to escape case when then else end as distinct from for interval both leading trailing".split(
    " ",
  ),
);
const TIME_PART = /^(year|quarter|month|week|day|hour|minute|second|dow|doy)s?$/i;

export interface Clause {
  /** Put together again from its tokens, with every name quoted. */
  sql: string;
  /** The fields and sizes that it reads. */
  names: string[];
  /** Whether it calls a function or does sums with a field, which no structured test can. */
  computes: boolean;
}

/**
 * Finds the names in a WHERE clause, and makes sure that it cannot reach past its own brackets. Whether it is one
 * expression on one row is for DuckDB to judge. `resolve` gives a name's field, or throws.
 */
export function readClause(text: string, fields: readonly Field[], resolve: (name: string) => string): Clause {
  const tokens = Array.from(text.replace(/^\s*where\s/i, "").matchAll(TOKEN), (match) => match[1]!);
  const names = new Set<string>();
  let [depth, computes] = [0, false];
  const parts = tokens.map((token, index) => {
    const [before, next] = [tokens[index - 1] ?? "", tokens[index + 1] ?? ""];
    if (token === "(") depth++;
    if (token === ")" && --depth < 0) throw new Problem("The clause closes a bracket that it did not open.");
    if (MARK.test(token) || /^('.*'|\.?\d.*)$/s.test(token)) return token;
    if (!NAME.test(token))
      throw new Problem(
        /['"]/.test(token)
          ? "A quote in the clause is not closed."
          : `A condition is one SQL expression, with no "${token}" in it. Give only what follows WHERE.`,
      );
    const word = token.toLowerCase();
    if (!/^["$]/.test(token)) {
      const isField = fields.some(({ name }) => name.toLowerCase() === word);
      // DuckDB also takes a query that begins with FROM.
      const opensQuery = word === "from" && before === "(" && !/^trim$/i.test(tokens[index - 2] ?? "");
      if (opensQuery || (STATEMENT.test(word) && !isField))
        throw new Problem("A condition cannot hold a query of its own. Test this layer's fields, or join first.");
      if (KEYWORDS.has(word)) return word;
      const isType = /^(::|as)$/i.test(before) || (/^(date|timestamp)$/.test(word) && next.startsWith("'"));
      const isPart =
        TIME_PART.test(word) &&
        (/^extract$/i.test(tokens[index - 2] ?? "") || /^interval$/i.test(tokens[index - 2] ?? ""));
      computes ||= next === "(" || isType;
      if (next === "(" || isType || isPart) return word;
    }
    const name = resolve(token.startsWith('"') ? token.slice(1, -1).replaceAll('""', '"') : token);
    computes ||= [before, next].some((mark) => /^([-+*/%^]|\|\||::|\/\/)$/.test(mark));
    names.add(name);
    return quoted(name);
  });
  if (depth > 0) throw new Problem("A bracket in the clause is not closed.");
  if (names.size === 0) throw new Problem(`The clause names no field. Write one such as "width > 3".`);
  return { sql: parts.join(" "), names: [...names], computes };
}
