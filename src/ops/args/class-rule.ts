import { z } from "zod/mini";

export const NO_DATA = "no data";

const limit = z.optional(z.number());
export const ruleType = z.strictObject({
  is: limit,
  from: limit,
  above: limit,
  to: limit,
  below: limit,
  becomes: z.union([z.number(), z.literal(NO_DATA)]),
});

/** One value or a range. `from` and `to` are in it, and `above` and `below` are not. */
export type Rule = z.infer<typeof ruleType>;

export const lowOf = (rule: Rule): number => rule.is ?? rule.from ?? rule.above ?? -Infinity;
export const highOf = (rule: Rule): number => rule.is ?? rule.to ?? rule.below ?? Infinity;
