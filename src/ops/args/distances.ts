import { z } from "zod/mini";
import type { Arg } from "../define.ts";
import { Problem } from "../scope.ts";
import { type Distance, distance, parseDistance } from "./distance.ts";
import { numberFrom } from "./numbers.ts";

const MOST = 20;

/** Two or more lengths, which are checked into rising order. */
export function distances(about: string): Arg<string[], Distance[]> {
  const one = distance(about);
  return {
    about,
    type: z.array(z.string()),
    control: () => ({ kind: "text", example: "100, 200 and 500 m" }),
    schema: (scope) => ({ type: "array", items: one.schema(scope), minItems: 2, maxItems: MOST }),
    toWords: (values) => values.join(", "),
    check(values, scope) {
      const all = values.map((value) => one.check(value, scope)).toSorted((a, b) => a.metres - b.metres);
      if (all.length < 2 || all.length > MOST || new Set(all.map(({ metres }) => metres)).size < all.length)
        throw new Problem(`Give from 2 to ${MOST} different distances, such as 100, 200 and 500 m.`);
      return all;
    },
    bind(words, scope) {
      const list = /^[1-9][\d.]*( [1-9][\d.]*)+( ?\p{L}+)?$/u.test(words) ? words.replaceAll(/ (?=\d)/g, ", ") : words;
      // A comma with no space after it may be part of a number, as in 1,500, but hardly in 100,200,300.
      const spaced = /^[1-9]\d*(,[1-9]\d*){2,}(?![\d,])/.test(words) ? words.replaceAll(",", ", ") : list;
      // A band such as "50 to 100 m" is known by its outer edge.
      const items = spaced
        // "1/2 km" is a fraction, but not "1/2/5 km" or "50/100 m".
        .replace(/^(?:\d+\/\d+|\d{2,})\/[\d/]+/, (slashed) => slashed.replaceAll("/", ", "))
        .replaceAll(/(?:from )?\b(?:up|\d[\d.]*(?: ?[a-z]+)??) ?(?:to |[-–] ?)(?=\d)/gi, "")
        .split(/,?\s+(?:and|&)\s+|,\s+|(?<=[a-z]),/i);
      if (items.length < 2 || items.some((item) => numberFrom(item) === undefined && !parseDistance(item)))
        throw new Problem(`"${words}" is not a list of distances, such as 100, 200 and 500 m.`);
      // A bare number has the next unit that is named.
      const bound = [one.bind(items.pop()!, scope)];
      for (const item of items.toReversed())
        bound.unshift(one.bind(parseDistance(item) ? item : `${item} ${parseDistance(bound[0]!)!.unit.symbol}`, scope));
      return bound;
    },
    question: () => ({ text: `${about}? Give distances, such as 100, 200 and 500 m.` }),
    wasSaid: (values, request) => values.every((value) => one.wasSaid!(value, request)),
  };
}
