import type { FieldSummary } from "../../workspace/dataset.ts";
import { meaningsOf } from "./meanings/meanings.ts";
import { misspelt } from "./misspelt.ts";
import { squashed, termsOf, unquoted, withoutArticle } from "./words.ts";

export const heldValue = (words: string, field: FieldSummary): string | undefined =>
  field.values?.find((value) => value.trim().toLowerCase() === unquoted(words).toLowerCase()) ??
  field.values?.find((value) => squashed(value) && squashed(value) === squashed(withoutArticle(words)));

/** The values of a field that words may stand for: the one they spell, else by meaning, else by a slip. */
export function valuesMeant(words: string, field: FieldSummary): string[] {
  const held = heldValue(words, field);
  if (held !== undefined) return [held];
  // "Bavaria (BY)" gives one value in two ways.
  const [, ...spellings] = /^(.+?) ?\((.+)\)$/.exec(words) ?? [];
  const either = new Set(spellings.flatMap((spelling) => heldValue(spelling, field) ?? []));
  if (either.size > 0) return [...either];
  const plain = withoutArticle(words);
  const said = termsOf(plain);
  if (said.length === 0 || unquoted(words) !== words) return [];
  const ways = [
    (value: string) => termsOf(value).join() === said.join(),
    (value: string) => meaningsOf(value).some((meaning) => squashed(meaning) === squashed(plain)),
    (value: string) =>
      termsOf(value).length === said.length &&
      termsOf(value).every((term, at) => term === said[at] || misspelt(said[at]!, term)),
  ];
  return ways.map((way) => field.values?.filter(way) ?? []).find((found) => found.length > 0) ?? [];
}
