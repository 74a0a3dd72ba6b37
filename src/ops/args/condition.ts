import { z } from "zod/mini";
import { isNumeric } from "../../engine/field.ts";
import { listed } from "../../engine/wording.ts";
import { type FieldSummary, SAMPLED_ROWS } from "../../workspace/dataset.ts";
import { parseDate } from "../../workspace/read/cell-text.ts";
import type { Arg } from "../define.ts";
import { Problem, type Scope, type Source } from "../scope.ts";
import { bindCondition } from "./bind-condition.ts";
import { checkField, fieldSchema } from "./field.ts";
import { numberFrom, statesNumber } from "./numbers.ts";
import { nearest } from "./words.ts";

const ORDERINGS = ["<", "<=", ">", ">="] as const;
const TEXT_TESTS = ["contains", "starts with", "ends with"] as const;
const COMPARISONS = ["=", "!=", ...ORDERINGS, ...TEXT_TESTS] as const;
const PRESENCE = ["empty", "not empty"] as const;

export type Comparison = (typeof COMPARISONS)[number] | (typeof PRESENCE)[number];

export interface Test {
  field: string;
  is: Comparison;
  value?: string | number | boolean;
}

export type Condition = Test | { all: Condition[] } | { any: Condition[] } | { not: Condition };

const type: z.ZodMiniType<Condition> = z.lazy(() =>
  z.union([
    z.strictObject({
      field: z.string(),
      is: z.enum([...COMPARISONS, ...PRESENCE]),
      value: z.optional(z.union([z.string(), z.number(), z.boolean()])),
    }),
    z.strictObject({ all: z.array(type).check(z.minLength(1)) }),
    z.strictObject({ any: z.array(type).check(z.minLength(1)) }),
    z.strictObject({ not: type }),
  ]),
);

const partsOf = (condition: Exclude<Condition, Test>): Condition[] =>
  "all" in condition ? condition.all : "any" in condition ? condition.any : [condition.not];

export const testsOf = (condition: Condition): Test[] =>
  "field" in condition ? [condition] : partsOf(condition).flatMap(testsOf);

const WORDING: Record<Comparison, string> = {
  "=": "is",
  "!=": "is not",
  "<": "is below",
  "<=": "is at most",
  ">": "is above",
  ">=": "is at least",
  contains: "contains",
  "starts with": "starts with",
  "ends with": "ends with",
  empty: "is empty",
  "not empty": "is not empty",
};

export function sayCondition(condition: Condition, nested = false): string {
  if ("field" in condition) {
    const { field, is, value } = condition;
    return `${field} ${WORDING[is]}${value === undefined ? "" : typeof value === "string" ? ` "${value}"` : ` ${value}`}`;
  }
  if ("not" in condition) return `it is not so that ${sayCondition(condition.not, true)}`;
  const text = partsOf(condition)
    .map((part) => sayCondition(part, true))
    .join("all" in condition ? " and " : " or ");
  return nested ? `(${text})` : text;
}

/** The value in the field's own type, so that numbers are never compared as text. */
function typedValue({ is, value }: Test, field: FieldSummary): Test["value"] {
  const refuse = (what: string) =>
    new Problem(`${field.name} holds ${what}, so it cannot be compared with "${value}".`);
  if (value === undefined) throw new Problem(`"${field.name} ${WORDING[is]}" needs a value.`);
  if ((TEXT_TESTS as readonly string[]).includes(is)) return String(value);
  if (isNumeric(field)) {
    const number = typeof value === "number" ? value : numberFrom(String(value));
    if (number === undefined) throw refuse("numbers");
    return number;
  }
  if (field.type === "boolean") {
    if (!/^(true|yes|1|false|no|0)$/i.test(String(value))) throw refuse("true or false");
    return /^(true|yes|1)$/i.test(String(value));
  }
  if (field.type === "date" || field.type === "datetime") {
    const text = String(value);
    const [dayFirst, monthFirst] = [parseDate(text, "day first"), parseDate(text, "month first")];
    if (dayFirst && monthFirst && dayFirst !== monthFirst) {
      throw new Problem(`"${text}" could be ${dayFirst} or ${monthFirst}. Write it in that form.`);
    }
    const date = /^\d{4}(-(0[1-9]|1[0-2]))?$/.test(text) ? text : (dayFirst ?? monthFirst);
    if (!date) throw refuse("dates, such as 2024-01-31");
    return date;
  }
  if (!(ORDERINGS as readonly string[]).includes(is)) return String(value);
  const number = typeof value === "number" ? value : numberFrom(String(value));
  if (number === undefined) throw refuse("text, which has no larger and smaller");
  return number;
}

export function checkCondition(condition: Condition, source: Source, scope: Scope): Condition {
  if ("not" in condition) return { not: checkCondition(condition.not, source, scope) };
  if (!("field" in condition)) {
    const parts = partsOf(condition).map((part) => checkCondition(part, source, scope));
    return "all" in condition ? { all: parts } : { any: parts };
  }
  const field = checkField(condition.field, source);
  const { is } = condition;
  if (is === "empty" || is === "not empty") return { field: field.name, is };
  const value = typedValue(condition, field);
  const complete = (source.dataset?.count ?? Infinity) <= SAMPLED_ROWS;
  const held = field.values?.some((other) => other.trim().toLowerCase() === String(value).trim().toLowerCase());
  if ((is === "=" || is === "!=") && complete && held === false) {
    scope.caution(
      `No ${field.name} in ${source.label} is "${value}". The nearest: ${listed(nearest(String(value), field.values!, 3))}.`,
    );
  }
  return { field: field.name, is, value };
}

/** A test on the fields of the dataset in the argument `of`. Text is compared without regard to letter case. */
export function condition(about: string, of = "input"): Arg<Condition, Condition> {
  return {
    about,
    type,
    schema(scope) {
      const field = fieldSchema(scope);
      const object = (properties: object) => ({
        type: "object",
        properties,
        required: Object.keys(properties),
        additionalProperties: false,
      });
      const value = { anyOf: [{ type: "number" }, { type: "string" }] };
      const tests = [
        object({ field, is: { type: "string", enum: COMPARISONS }, value }),
        object({ field, is: { type: "string", enum: PRESENCE } }),
      ];
      const list = { type: "array", items: { anyOf: tests }, minItems: 2 };
      return (
        field && { anyOf: [...tests, object({ all: list }), object({ any: list }), object({ not: { anyOf: tests } })] }
      );
    },
    check: (value, scope) => checkCondition(value, scope.args[of] as Source, scope),
    bind: (words, scope) => bindCondition(words, scope.args[of] as Source, scope),
    toWords: (value) => sayCondition(value),
    control: () => ({ kind: "text", example: "width is over 3 and surface is paved" }),
    question: () => ({ text: `${about}? Name a field and a value, such as "width is over 3".` }),
    wasSaid: (value, request) =>
      testsOf(value).every((test) => typeof test.value !== "number" || statesNumber(request, test.value)),
  };
}
