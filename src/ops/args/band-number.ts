import { z } from "zod/mini";
import { counted } from "../../engine/wording.ts";
import type { Arg } from "../define.ts";
import { Problem, type Scope, type Source } from "../scope.ts";
import { knownBands, lightNamed } from "./bands.ts";
import { numberFrom } from "./numbers.ts";
import { squashed, withoutArticle } from "./words.ts";

/** A band of the raster in the argument `of`, counted from 1. */
export function band(about: string, of: string): Arg<number, number> {
  const bands = (scope: Scope) => (scope.args[of] as Source).raster!.bands;
  const missing = (words: string | number, scope: Scope) =>
    new Problem(
      `${(scope.args[of] as Source).label} has no band ${words}. It has ${counted(bands(scope).length, "band")}.`,
    );
  return {
    about,
    type: z.number(),
    schema: () => ({ type: "integer" }),
    check(number, scope) {
      if (!bands(scope)[number - 1]) throw missing(number, scope);
      return number;
    },
    bind(words, scope) {
      const said = withoutArticle(words);
      const light = lightNamed(said);
      const number =
        numberFrom(said) ??
        (light && knownBands(scope.args[of] as Source)[light]) ??
        bands(scope).findIndex(({ name }) => squashed(name ?? "") === squashed(said)) + 1;
      if (!number) throw missing(said, scope);
      return number;
    },
    question: () => ({ text: `${about}?` }),
  };
}
