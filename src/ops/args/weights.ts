import { z } from "zod/mini";
import { isNumeric } from "../../engine/field.ts";
import type { Arg } from "../define.ts";
import { type BindScope, Problem, type Source } from "../scope.ts";
import { field, fieldsNamed } from "./field.ts";
import { listItems } from "./fields.ts";
import { numberFrom } from "./numbers.ts";
import { objectSchema } from "./object-schema.ts";

export interface Weight {
  field: string;
  /** Below zero where less is better. */
  weight: number;
}

const NUMBER = String.raw`([-−]?\d*[.,]?\d+) ?(?:%|percent)?`;
const AFTER = new RegExp(
  String.raw`^(.+?)(?: ?[:=*×] ?| x ?| | ?(?=\())\(?(?:(?:with (?:a )?)?weight(?:ed| of)? |at )?${NUMBER}\)?$`,
  "i",
);
const BEFORE = new RegExp(String.raw`^${NUMBER}(?: ?[*×] ?| (?:x |times |for |on )?)(.+)$`, "i");
const LESS = /^(?:low|lower|less|fewer|inverted) | \(?(?:(?:less|lower|fewer) is better|inverted|reversed)\)?/i;

const numeric = field("Which field", "input", "number");

function bindWeight(item: string, scope: BindScope): { field: string; weight?: number; less: boolean } {
  const isName = (words: string) =>
    (scope.args.input as Source).fields.some(({ name }) => name.toLowerCase() === words.toLowerCase());
  const [, first, after] = isName(item) ? [] : (AFTER.exec(item) ?? []);
  const [, before, second] = isName(item) || first ? [] : (BEFORE.exec(item) ?? []);
  const words = first ?? second ?? item;
  // "low income" may be a field's own name.
  if (LESS.test(words) && fieldsNamed(words, scope.args.input as Source).length === 0) {
    const inner = bindWeight(words.replace(LESS, ""), scope);
    return { ...inner, weight: inner.weight ?? numberFrom(after ?? before ?? ""), less: true };
  }
  const name =
    fieldsNamed(words, scope.args.input as Source).length > 0 ? words : words.replace(/^(high|higher|more) /i, "");
  return { field: numeric.bind(name, scope), weight: numberFrom(after ?? before ?? ""), less: false };
}

/** Numeric fields of the input, each with a weight. */
export function weights(about: string): Arg<Weight[], Weight[]> {
  return {
    about,
    type: z.array(z.strictObject({ field: z.string(), weight: z.number() })).check(z.minLength(1)),
    schema(scope) {
      const names = numeric.schema(scope);
      return names && { type: "array", minItems: 1, items: objectSchema({ field: names, weight: { type: "number" } }) };
    },
    control: () => ({ kind: "text", example: "value 2, distance -1" }),
    check(list, scope) {
      const checked = list.map(({ field, weight }) => ({ field: numeric.check(field, scope).name, weight }));
      if (new Set(checked.map(({ field }) => field)).size < list.length)
        throw new Problem("Name each field only once.");
      if (list.some(({ weight }) => weight === 0)) throw new Problem("A weight cannot be zero. Leave that field out.");
      return checked;
    },
    bind(words, scope) {
      const items = listItems(words.replaceAll(" + ", ", ")).map((item) => bindWeight(item, scope));
      const unweighted = items.filter(({ weight }) => weight === undefined).length;
      if (unweighted > 0 && unweighted < items.length) throw new Problem("Give a weight for every field, or for none.");
      return items.map(({ field, weight = 1, less }) => ({ field, weight: less ? -Math.abs(weight) : weight }));
    },
    toWords: (list) => list.map(({ field, weight }) => `"${field}" ${weight}`).join(", "),
    question({ args }) {
      const [a = "a", b = "b"] = (args.input as Source).fields.filter(isNumeric).map(({ name }) => name);
      return { text: `${about}? For instance "${a} 2, ${b} -1", with a minus where less is better.` };
    },
  };
}
