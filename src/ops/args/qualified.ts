import type { Source } from "../scope.ts";
import { spokenOf } from "./spoken-clause.ts";
import { valuesMeant } from "./values-meant.ts";
import { withoutArticle } from "./words.ts";

/** Whether words pick rows by a value that one field is known to hold. */
function picksRows(words: string, source: Source): boolean {
  const { fields = [], predicate } = spokenOf(words, source, true) ?? {};
  const [field, ...others] = fields;
  if (!field || others.length > 0 || predicate!.operator !== "=") return false;
  return field.type === "boolean" || valuesMeant(predicate!.value, field).length > 0;
}

/** "Line 4 tram stops" and "stops of line 4" as a noun and a test. `sourceOf` finds what a noun is about. */
export function partQualified(
  words: string,
  sourceOf: (noun: string) => Source | undefined,
): { noun: string; test: string } | undefined {
  const said = withoutArticle(words).split(" ");
  if (said.length > 6) return undefined;
  for (let cut = 1; cut < said.length; cut++) {
    const [before, after] = [said.slice(0, cut).join(" "), said.slice(cut).join(" ")];
    const [, tail] = /^(?:of|on|for) (.+)$/i.exec(after) ?? [];
    const [noun, adjective] = tail ? [before, tail] : [after, before];
    const source = sourceOf(noun);
    const test = source && [adjective, adjective.replaceAll("-", " ")].find((text) => picksRows(text, source));
    if (test) return { noun, test };
  }
  return undefined;
}
