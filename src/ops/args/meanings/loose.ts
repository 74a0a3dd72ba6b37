import type { Source } from "../../scope.ts";
import { cached } from "../cached.ts";
import { termsOf } from "../words.ts";
import { cover, FILLER } from "./cover.ts";
import { entriesBeginning, isKnown } from "./glossary.ts";
import { meaningsOf } from "./meanings.ts";
import { profileOf, terms } from "./profile.ts";
import { isWithin } from "./spelling.ts";

/** Words for the rows of any layer, which pick none out. */
const GENERAL = terms("each every any unit area zone block patch shape record city town village");
/** A raster has no rows for a stray word to pick out, but one of these would mean another raster. */
const WHEN = /^(\d+|january|february|march|april|may|june|july|august|september|october|november|december|old|new)$/;

/** Words that begin alike and differ in what matters. */
const COMPOUND = /^(north|south|water|under|inter|upper|lower|flood|ground)/;

/** "fac" for facility, "clm" for claim, and "protegee" for protected. */
const resembles = (part: string, term: string): boolean =>
  part.length > 2 &&
  part[0] === term[0] &&
  (term.startsWith(part) ||
    (part.length > 6 && term.length > 6 && part.slice(0, 5) === term.slice(0, 5) && !COMPOUND.test(term)) ||
    (!/.[aeiou]/.test(part) && isWithin(part, term)));

/** "zn" for zone. It fits too many words to count unless another part of the name does. */
const isBrief = (part: string, term: string): boolean =>
  /^[a-z][^aeiou\d]$/.test(part) && part[0] === term[0] && isWithin(part, term);

/** The two words that a part such as "fuelbrk" runs together. */
const runTogether = (part: string, said: readonly string[]): string[] =>
  said.flatMap((term, at) => {
    const [next, rest] = [said[at + 1], part.slice(term.length)];
    return next && part.startsWith(term) && (resembles(rest, next) || isBrief(rest, next)) ? [term, next] : [];
  });

/** Parts of a name that say only how or when a thing was drawn. */
const IDLE = /^(\d+|[a-z]|pts?|ln|ply|poly|loc|bnd|bndy|bdy|final|new|hist|rev|ver)$/;

/** What a foreign word that is cut short may stand for. */
const completions = cached((part) =>
  part.length > 3 && !isKnown(part) ? entriesBeginning(part).flatMap(({ concept }) => concept.english.flat()) : [],
);

/** How many of the words the name has in some form, or none if a word that matters is left over. */
function score(said: readonly string[], source: Source): number {
  const profile = profileOf(source);
  const initials = said.map((term) => term[0]).join("");
  const codes = source.name.match(/(?<![A-Za-z])[A-Z]{2,5}(?![A-Za-z])/g) ?? [];
  const spells = (code: string) => code.endsWith(initials) && initials.length >= code.length - 1;
  if (said.length > 1 && codes.some((code) => spells(code.toLowerCase()))) return said.length;
  const completed = profile.name.flatMap((part) => completions(part));
  const meanings = [...meaningsOf(source.name), ...completed];
  const joined = profile.name.flatMap((part) => runTogether(part, said));
  // "Road classes" are a field's values, though the name has a "cl".
  const isField = (term: string) => source.fields.some(({ name }) => termsOf(name).at(-1) === term);
  const isIn = (term: string) =>
    [...meanings, ...joined].includes(term) || profile.name.some((part) => part === term || resembles(part, term));
  const named = said.some(isIn)
    ? said.filter((term) => isIn(term) || (!isField(term) && profile.name.some((part) => isBrief(part, term))))
    : [];
  const left = said.filter((term) => !named.includes(term) && !GENERAL.has(term) && !profile.traits.has(term));
  // Where each side has a word that the other lacks, they may be opposites.
  const saysMore = profile.name.some((part) => /^\D{4}/.test(part) && !said.some((term) => resembles(part, term)));
  if (source.kind === "raster" && !saysMore && !left.some((term) => WHEN.test(term)) && named.length > left.length)
    return named.length;
  if (left.length > 0) return 0;
  // One short code fits too many words to go by, unless it is all that the name says and the word begins with it.
  const telling = said.filter((term) => !GENERAL.has(term));
  const [head = "", ...others] = profile.name.filter((part) => !IDLE.test(part));
  const isCutShort =
    others.length === 0 && /\p{Lu}{3}/u.test(source.name) && named.some((term) => term.startsWith(head));
  const isNamed = named.length > 1 || isCutShort || named.some((term) => completed.includes(term));
  return isNamed || (telling.length > 0 && cover(telling, profile)) ? Math.max(1, named.length) : 0;
}

/** The one dataset whose name comes nearest to words that no name matches. Whoever takes it must say so. */
export function looseMatch(words: string, sources: readonly Source[]): Source | undefined {
  const said = termsOf(words).filter((term) => !FILLER.has(term));
  const scores = sources.map((source) => (source.dataset ? score(said, source) : 0));
  const best = Math.max(0, ...scores);
  return best > 0 && scores.filter((one) => one === best).length === 1 ? sources[scores.indexOf(best)] : undefined;
}
