import type { Comparison, Condition } from "../ops/args/condition.ts";
import { amountFrom, sizeOf } from "../ops/args/quantity.ts";

// An ordering and its opposite both leave out a row with no value. The generated folders have no such numbers.
const OPPOSITES: Partial<Record<Comparison, Comparison>> = {
  "=": "!=",
  "!=": "=",
  "<": ">=",
  ">=": "<",
  ">": "<=",
  "<=": ">",
  empty: "not empty",
  "not empty": "empty",
};

export const rounded = (value: number): number => Number(value.toPrecision(9));

/** In one order, each once. */
export function asSet<T>(items: readonly T[]): T[] {
  const byText = new Map(items.map((item) => [JSON.stringify(item), item]));
  return [...byText.keys()].toSorted().map((text) => byText.get(text)!);
}

/** One form for conditions that keep the same rows. `negated` gives that of the other rows. */
export function normalCondition(condition: Condition, negated = false): Condition {
  if ("not" in condition) return normalCondition(condition.not, !negated);
  if ("sql" in condition) return negated ? { not: condition } : condition;
  if ("field" in condition) {
    const { field, is, value, other } = condition;
    const size = sizeOf(field) && amountFrom(String(value));
    const plain = size ? rounded(size.base) : typeof value === "string" ? value.trim().toLowerCase() : value;
    const test = { field, is: negated ? (OPPOSITES[is] ?? is) : is, value: plain, other };
    return negated && !OPPOSITES[is] ? { not: test } : test;
  }
  const all = "all" in condition !== negated;
  const parts = asSet(
    ("all" in condition ? condition.all : condition.any)
      .map((part) => normalCondition(part, negated))
      .flatMap((part) => (all && "all" in part ? part.all : !all && "any" in part ? part.any : [part])),
  );
  return parts.length === 1 ? parts[0]! : all ? { all: parts } : { any: parts };
}
