import { distance } from "fastest-levenshtein";
import { cached } from "../cached.ts";
import { isKnown } from "./glossary.ts";

const consonants = (word: string) => word[0] + word.slice(1).replaceAll(/[aeiou]|(.)(?=\1)/g, "");

export function isWithin(short: string, word: string): boolean {
  let at = 0;
  for (const letter of word) if (letter === short[at]) at++;
  return at === short.length;
}

/** Whether part of a name is a word cut short ("hydr") or without its vowels ("ftprnt"). */
export function abbreviates(short: string, word: string): boolean {
  if (short[0] !== word[0] || short.length < 3 || short.length >= word.length || isKnown(short)) return false;
  if (word.startsWith(short)) return short.length > 3 && !isKnown(word.slice(short.length));
  if (!isWithin(short, word)) return false;
  const [kept, all] = [consonants(short), consonants(word)];
  return kept === all ? kept.length > 2 : !/.[aeiou]/.test(short) && kept.length > Math.max(3, all.length / 2);
}

/** "pnd" for pond. */
export const dropsVowels = (said: string, word: string): boolean => !/.[aeiou]/.test(said) && abbreviates(said, word);

const sound = cached((word) => word.replaceAll("ph", "f").replaceAll("ough", "of").replaceAll("ck", "k"));

const sorted = (word: string) => word.split("").toSorted().join("");

/** Whether a word is a slip for another. Two known words never are: "wells" are not "walls". */
export function misspells(slip: string, word: string): boolean {
  if (slip !== word && slip.length > 3 && slip === sound(word)) return !isKnown(slip);
  if (slip[0] !== word[0] || Math.abs(slip.length - word.length) > 2 || /\d/.test(slip) || isKnown(slip)) return false;
  const longest = Math.max(slip.length, word.length);
  const gap = distance(slip, word);
  if (gap === 1) return longest > (slip.length === word.length || word.startsWith(slip) ? 5 : 4);
  return gap === 2 && (sorted(slip) === sorted(word) ? longest > 3 : longest > 7 && isKnown(word));
}
