import { z } from "zod/mini";
import { figure } from "../../engine/wording.ts";
import type { Arg } from "../define.ts";
import { Problem } from "../scope.ts";
import { rulesFrom } from "./bind-class-rules.ts";
import { highOf, lowOf, NO_DATA, type Rule, ruleType } from "./class-rule.ts";
import { statesNumber } from "./numbers.ts";

const MOST_RULES = 1000;

export function sayRange(
  { is, from, above, to, below }: Rule,
  number: (value: number) => string = (value) => figure(value, 12),
): string {
  if (is !== undefined) return number(is);
  const start = from === undefined ? above !== undefined && `above ${number(above)}` : number(from);
  const end = to === undefined ? below !== undefined && `below ${number(below)}` : number(to);
  if (start && end) return `${start} to ${end}`;
  return from !== undefined ? `${start} or more` : to !== undefined ? `up to ${end}` : String(start || end);
}

function fromBreaks(breaks: readonly number[]): Rule[] {
  if (breaks.some((value, i) => value <= breaks[i - 1]!))
    throw new Problem("Give the breaks in rising order, each once.");
  return [...breaks, undefined].map((to, i) => ({ from: breaks[i - 1], to, becomes: i + 1 }));
}

function checkRules(rules: readonly Rule[]): void {
  for (const rule of rules) {
    const { is, from, above, to, below } = rule;
    const stated = (...limits: (number | undefined)[]) => limits.filter((value) => value !== undefined).length;
    if (stated(is, from, above, to, below) === 0 || stated(is, from, above) > 1 || stated(is, to, below) > 1) {
      throw new Problem("A rule has one value (is), or a start (from or above), an end (to or below) or both.");
    }
    if (lowOf(rule) > highOf(rule))
      throw new Problem(`The range ${sayRange(rule)} runs backwards. Put the lower end first.`);
    // A single value may lie in a range, as an exception to it.
    const clash = rules.find(
      (other) =>
        other !== rule &&
        (is === undefined
          ? other.is === undefined && lowOf(other) < highOf(rule) && lowOf(rule) < highOf(other)
          : other.is === is),
    );
    if (clash)
      throw new Problem(`The rules for ${sayRange(rule)} and ${sayRange(clash)} overlap. Give each value one class.`);
  }
}

/** Where two ranges both hold the value at which they meet, one gives it up. */
export function withoutSharedEnds(rules: readonly Rule[], kept: "lower" | "upper"): Rule[] {
  return rules.map((rule) => {
    const { from, to } = rule;
    const meets = (key: "from" | "to", value?: number) =>
      value !== undefined && rules.some((other) => other !== rule && other[key] === value);
    if (kept === "lower") return meets("from", to) ? { ...rule, to: undefined, below: to } : rule;
    return meets("to", from) ? { ...rule, from: undefined, above: from } : rule;
  });
}

const isBreaks = (value: Rule[] | number[]): value is number[] => typeof value[0] === "number";

/** Rules, or the breaks between classes that are numbered from 1. */
export function classRules(about: string): Arg<Rule[] | number[], Rule[]> {
  const number = { type: "number" };
  const rule = (...keys: string[]) => ({
    type: "object",
    properties: {
      ...Object.fromEntries(keys.map((key) => [key, number])),
      becomes: { anyOf: [number, { const: NO_DATA }] },
    },
    required: [...keys, "becomes"],
  });
  return {
    about,
    type: z.union([z.array(z.number()), z.array(ruleType)]),
    schema: () => ({
      anyOf: [
        number,
        { anyOf: [rule("from", "to"), ...["is", "from", "above", "to", "below"].map((key) => rule(key))] },
      ].map((items) => ({ type: "array", items, minItems: 1 })),
    }),
    check(value) {
      if (value.length === 0 || value.length > MOST_RULES)
        throw new Problem(`Give from 1 to ${figure(MOST_RULES)} rules or breaks.`);
      const rules = isBreaks(value) ? fromBreaks(value) : value;
      checkRules(rules);
      return rules;
    },
    bind: rulesFrom,
    toWords: (value) =>
      (isBreaks(value) ? value : value.map((item) => `${sayRange(item, String)} = ${item.becomes}`)).join(", "),
    control: () => ({ kind: "text", example: "0-5 = 1, 5-15 = 2, over 15 = 3" }),
    question: () => ({ text: `${about}? Give breaks, as "100, 200", or rules, as "0-5 = 1, over 5 = 2".` }),
    wasSaid: (value, request) =>
      (isBreaks(value) ? value : value.flatMap((item) => [lowOf(item), highOf(item)])).every(
        (item) => !Number.isFinite(item) || statesNumber(request, item),
      ),
  };
}
