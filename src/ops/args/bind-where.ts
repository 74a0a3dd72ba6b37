import { type BindScope, Problem, type Source } from "../scope.ts";
import { bindCondition } from "./bind-condition.ts";
import type { Condition } from "./condition.ts";
import { checkField } from "./field.ts";
import { checkQuantity } from "./quantity.ts";
import { type Clause, readClause } from "./sql-clause.ts";

const OUTRIGHT = /^sql:?\s+/i;
/** A size against a bare number, a leading NOT, a CASE, or a pattern with a wildcard inside it. */
const ONLY_SQL = /\$\w+\s*[<>=]|(^|\b(and|or) )not\b|\bcase when\b|like '[^']*(_|[^']%[^'])|(<|(?<!<)>)=?\s*'\D/i;
/** Plainly SQL even if a name in it is wrong, which the check then says. */
const CALL = /\b(upper|lower|length|trim|substr|abs|round|year|month|coalesce)\(/;

/** A WHERE clause with its names looked up in a source. They must be exact, as anywhere in SQL. */
export function clauseOn(sql: string, source: Source): Clause {
  const exact = { ...source, dataset: source.dataset ?? source.origin };
  return readClause(sql, source.fields, (name) =>
    name.startsWith("$") ? checkQuantity(name.toLowerCase(), source).name : checkField(name, exact).name,
  );
}

function needsSql(words: string, source: Source): boolean {
  // "pop-2020" and "Girth (cm)" may be fields' names.
  const bare = words.replaceAll(/"[^"]*"/g, "").toLowerCase();
  if (source.fields.some(({ name }) => /[-+*/%(]/.test(name) && bare.includes(name.toLowerCase()))) return false;
  // "not inspected" is speech, though SQL could read it.
  if (/^not \w+$/.test(words)) return false;
  try {
    return clauseOn(words, source).computes || ONLY_SQL.test(words);
  } catch (error) {
    if (error instanceof Problem) return CALL.test(bare);
    throw error;
  }
}

/** Typed words as a structured condition, or as SQL where they are SQL that no such condition can stand for. */
export function bindWhere(words: string, source: Source, scope: BindScope): Condition {
  if (!OUTRIGHT.test(words) && !needsSql(words, source)) return bindCondition(words, source, scope);
  const sql = words.replace(OUTRIGHT, "");
  const units = /\$\w/.test(sql) ? ", and sizes are in metres or square metres" : "";
  scope.guess(`Took the condition as SQL, in which letter case counts${units}.`, 0);
  return { sql };
}
