import { z } from "zod/mini";
import type { Arg } from "../define.ts";
import { Problem } from "../scope.ts";
import { distance, parseDistance } from "./distance.ts";
import { numberFrom, statesNumber } from "./numbers.ts";
import { type Unit, unitNamed } from "./unit.ts";

/** Without a unit, it is in the raster's own values, which need not be heights. */
export interface Interval {
  amount: number;
  unit?: Unit;
}

export function interval(about: string): Arg<string | number, Interval> {
  const length = distance(about);
  return {
    about,
    type: z.union([z.string(), z.number()]),
    schema: (scope) => ({ anyOf: [length.schema(scope), { type: "number" }] }),
    control: () => ({ kind: "text", example: "10 m" }),
    check(value) {
      const parsed = parseDistance(String(value));
      const amount = parsed?.amount ?? (typeof value === "number" ? value : numberFrom(value));
      if (!amount || amount < 0)
        throw new Problem(`The interval must be more than zero, such as 10 m, and not ${value}.`);
      return { amount, unit: parsed && unitNamed(parsed.unit.symbol) };
    },
    // "A" is an article here, and not the number one.
    bind: (words, scope) => (/^an?$/i.test(words) ? undefined : numberFrom(words)) ?? length.bind(words, scope),
    question: () => ({ text: `${about}? Give a height, such as 10 m.` }),
    wasSaid: (value, request) =>
      typeof value === "number" ? statesNumber(request, value) : length.wasSaid!(value, request),
  };
}
