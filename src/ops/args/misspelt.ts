import { distance } from "fastest-levenshtein";

const swapped = (a: string, b: string): boolean =>
  Array.from(a.slice(1), (_, at) => a.slice(0, at) + a[at + 1] + a[at] + a.slice(at + 2)).includes(b);

/** Whether a word is a slip for another. Short words, and those that start differently, are other words. */
export function misspelt(said: string, word: string): boolean {
  const letters = Math.min(said.length, word.length);
  if (letters < 4 || said[0] !== word[0] || /\d/.test(said + word)) return false;
  return swapped(said, word) || (letters > 4 && distance(said, word) <= (letters > 8 ? 2 : 1));
}

/** The text with each slip for one of the given words put right. */
export const respelt = (text: string, words: readonly string[]): string =>
  text.replaceAll(/\p{L}+/gu, (said) => {
    const plain = said.toLowerCase();
    return words.includes(plain) ? said : (words.find((word) => misspelt(plain, word)) ?? said);
  });
