import { z } from "zod/mini";
import { isNumeric } from "../../engine/field.ts";
import { listed } from "../../engine/wording.ts";
import type { FieldSummary } from "../../workspace/dataset.ts";
import type { Arg, JsonSchema } from "../define.ts";
import { type BindScope, Problem, type Scope, type Source } from "../scope.ts";
import { allSources } from "./sources.ts";
import { nearest, squashed, termsOf, unquoted, withoutArticle } from "./words.ts";

type FieldFits = (field: FieldSummary) => boolean;

export function checkField(name: string, source: Source): FieldSummary {
  const { fields } = source;
  const found = fields.find((field) => field.name.toLowerCase() === name.trim().toLowerCase());
  if (found) return found;
  const names = nearest(
    name,
    fields.map((field) => field.name),
  );
  throw new Problem(
    `${source.label} has no field "${name}". ${names.length > 0 ? `The nearest: ${listed(names)}.` : "It has none."}`,
  );
}

/** The fields that some words could name: one named outright, else all whose names hold the words. */
export function fieldsNamed(words: string, source: Source, fits: FieldFits = () => true): FieldSummary[] {
  const { fields } = source;
  const plain = unquoted(
    withoutArticle(words).replace(/^(field|column|attribute)s? | (field|column|attribute|value)s?$/i, ""),
  );
  const verbatim = fields.filter(({ name }) =>
    [unquoted(words), plain].some((text) => text.toLowerCase() === name.toLowerCase()),
  );
  if (verbatim.length > 0) return verbatim.slice(0, 1);
  const alike = fields.filter(({ name }) => squashed(name) === squashed(plain) && squashed(name));
  if (alike.length > 0) return alike;
  const said = termsOf(plain);
  const own = termsOf(source.name);
  // Field names are often cut short, as "pop" for "population".
  const holds = (name: string, term: string) =>
    termsOf(name).some((part) => part === term || (part.length > 2 && term.startsWith(part)));
  return fields.filter(
    (field) =>
      fits(field) &&
      said.some((term) => holds(field.name, term)) &&
      said.every((term) => holds(field.name, term) || own.includes(term)),
  );
}

export function bindField(words: string, source: Source, scope: BindScope, fits: FieldFits = () => true): FieldSummary {
  const found = fieldsNamed(words, source, fits);
  const [first] = found;
  if (first && found.length === 1) {
    if (!squashed(words).includes(squashed(first.name)))
      scope.guess(`Took "${words}" to mean the field ${first.name}.`);
    return first;
  }
  const names = (first ? found : source.fields.filter(fits)).map((field) => field.name);
  const missing = `${source.label} has no field "${words}".`;
  if (names.length === 0 || (!first && /\b(and|then|to|as|with)\b|,/i.test(words))) throw new Problem(missing);
  const text = first ? `Which field do you mean by "${words}"?` : `${missing} Which one do you mean?`;
  const answer = scope.ask({ text, options: nearest(words, names), unsure: !first });
  const chosen = fieldsNamed(answer, source, fits);
  return chosen.length === 1 ? chosen[0]! : checkField(answer, source);
}

/** The field names on offer. A schema cannot tie them to the chosen dataset, so the check does that. */
export function fieldSchema(
  scope: Pick<Scope, "catalog" | "results">,
  fits: FieldFits = () => true,
): JsonSchema | undefined {
  const names = new Set(allSources(scope).flatMap((source) => source.fields.filter(fits).map((field) => field.name)));
  return names.size > 0 ? { type: "string", enum: [...names] } : undefined;
}

/** A field of the dataset in the argument `of`. */
export function field(about: string, of = "input", kind?: "number"): Arg<string, FieldSummary> {
  const fits: FieldFits = kind ? isNumeric : () => true;
  const owner = (scope: Scope) => scope.args[of] as Source;
  const names = (scope: Scope) =>
    scope.args[of]
      ? owner(scope)
          .fields.filter(fits)
          .map(({ name }) => name)
      : [];
  return {
    about,
    type: z.string(),
    control: (scope) => ({ kind: "select", options: names(scope) }),
    schema: (scope) => fieldSchema(scope, fits),
    check(name, scope) {
      const found = checkField(name, owner(scope));
      if (!fits(found))
        throw new Problem(`${found.name} of ${owner(scope).label} holds ${found.type}, and this needs numbers.`);
      return found;
    },
    bind: (words, scope) => bindField(words, owner(scope), scope, fits).name,
    question: (scope) => ({
      text: `${about}?`,
      options: names(scope).slice(0, 8),
    }),
  };
}
