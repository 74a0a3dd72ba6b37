import { parseNumber } from "../../workspace/read/cell-text.ts";

const SMALL =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );
const TENS = "thirty forty fifty sixty seventy eighty ninety".split(" ");
const WORDS = new Map<string, number>([
  ...SMALL.map((word, index) => [word, index] as const),
  ...TENS.map((word, index) => [word, 30 + 10 * index] as const),
  ["a", 1],
  ["an", 1],
]);
const FACTORS = new Map(Object.entries({ hundred: 100, thousand: 1e3, k: 1e3, million: 1e6, billion: 1e9 }));
const FRACTIONS = new Map(Object.entries({ half: 0.5, quarter: 0.25, "three quarters": 0.75, tenth: 0.1 }));

/** A number as people type it in English: "1,500", "2,5", "1/4", "two hundred", "half a". */
export function numberFrom(words: string): number | undefined {
  const text = words
    .trim()
    .toLowerCase()
    .replace(/(?<=[a-z])-/g, " ");
  const digits = parseNumber(text, ".") ?? parseNumber(text, ",");
  if (digits !== undefined) return digits;
  const [, above, below] = /^(\d+)\/([1-9]\d*)$/.exec(text) ?? [];
  if (above) return Number(above) / Number(below);
  const fraction = FRACTIONS.get(text.replace(/^(an?|one) /, "").replace(/( of)? an?$/, ""));
  if (fraction) return fraction;
  // "two hundred and fifty"
  const [, round, rest] = /^(.+ (?:hundred|thousand)) (?:and )?([a-z ]+)$/.exec(text) ?? [];
  const [large = NaN, small = NaN] = round ? [numberFrom(round), numberFrom(rest!)] : [];
  if (small >= 1 && small < (round?.endsWith("hundred") ? 100 : 1000) && !/^an?$/.test(rest!) && large)
    return large + small;
  const [, count = "", factor = ""] = /^(.+?) ?(hundred|thousand|million|billion|(?<=\d)k)$/.exec(text) ?? [];
  if (factor) return (numberFrom(count) ?? NaN) * FACTORS.get(factor)! || undefined;
  const [tens = NaN, ones, ...more] = text.split(" ").map((word) => WORDS.get(word) ?? NaN);
  const sum = ones === undefined ? tens : tens >= 20 && ones < 10 && more.length === 0 ? tens + ones : NaN;
  return Number.isNaN(sum) ? undefined : sum;
}

/** Every number that a text could be taken to state. */
export function numbersIn(text: string): number[] {
  const words = text.match(/-?\d+(?:[.,/]\d+)*|\p{L}+/gu) ?? [];
  return words.flatMap((_, start) =>
    [1, 2, 3].flatMap((length) => numberFrom(words.slice(start, start + length).join(" ")) ?? []),
  );
}

export const statesNumber = (text: string, number: number): boolean =>
  numbersIn(text).some((said) => Math.abs(said) === Math.abs(number));
