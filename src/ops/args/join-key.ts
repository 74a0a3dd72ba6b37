import { z } from "zod/mini";
import type { Field } from "../../engine/field.ts";
import type { Arg } from "../define.ts";
import type { Scope, Source } from "../scope.ts";
import { bindField, checkField, field, fieldsNamed } from "./field.ts";
import { sameName } from "./fields.ts";
import { squashed } from "./words.ts";

/** The key on each side of a join, as far as it is known. */
export interface Keys {
  own?: Field;
  other?: Field;
}

/** Names that two unrelated tables may well share. */
export const COMMON_NAME = /^(id|fid|gid|oid|objectid|ogc_fid|index|no|nr|number|name|year|type)$/i;

const twinIn = ({ fields }: Pick<Source, "fields">, name: string) =>
  fields.find((field) => sameName(field.name, name)) ??
  fields.find((field) => squashed(name) && squashed(field.name) === squashed(name));

/** What names alone settle. The run finds the rest from the values, which a plan cannot see. */
export function keysByName(
  input: Pick<Source, "fields">,
  table: Pick<Source, "fields">,
  key?: string,
  other?: Field,
): Keys {
  if (key) return { own: twinIn(input, key), other: other ?? twinIn(table, key) };
  if (other) return { own: twinIn(input, other.name), other };
  const [shared, ...more] = input.fields.filter(({ name }) => twinIn(table, name));
  const sure = shared && more.length === 0 && shared.type !== "real" && !COMMON_NAME.test(shared.name);
  return sure ? { own: shared, other: twinIn(table, shared.name) } : {};
}

/** A field of the input, or of the table where the input calls it something else. */
export function joinKey(about: string): Arg<string, string> {
  const own = field(about);
  const sides = ({ args }: Scope) => [args.input, args.table].filter(Boolean) as Source[];
  return {
    about,
    schema: (scope) => own.schema(scope),
    control: (scope) => own.control!(scope),
    question: (scope) => own.question(scope),
    type: z.string(),
    check: (name, scope) =>
      (sides(scope).flatMap((side) => twinIn(side, name) ?? [])[0] ?? checkField(name, sides(scope)[0]!)).name,
    bind(words, scope) {
      // In "the FIPS code", the last word only says that it is a key.
      for (const said of [words, words.replace(/ (code|id|number|key|identifier)s?( field| column)?$/i, "")]) {
        const outright = sides(scope).find((side) =>
          fieldsNamed(said, side).some(({ name }) => squashed(said).includes(squashed(name))),
        );
        const side = outright ?? sides(scope).find((side) => fieldsNamed(said, side).length === 1);
        if (side) return bindField(said, side, scope).name;
      }
      return bindField(words, sides(scope)[0]!, scope).name;
    },
  };
}
