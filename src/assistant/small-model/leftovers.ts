import { misspelt } from "../../ops/args/misspelt.ts";
import { termsOf } from "../../ops/args/words.ts";
import type { Source } from "../../ops/scope.ts";
import type { Manifest } from "./manifest.ts";
import { MARK } from "./marks.ts";
import type { PointedStep } from "./walk.ts";
import type { Word } from "./words.ts";

/** A word that is in no argument, and is no usual part of asking for the planned operations. */
export interface Leftover {
  text: string;
  place: number;
  kind: "number" | "dataset" | "value" | "other";
}

const NAMES_DATASET = MARK.field - 1;

export function leftovers(
  steps: readonly PointedStep[],
  words: readonly Word[],
  marks: readonly number[],
  manifest: Manifest,
  sources: readonly Source[],
): Leftover[] {
  const spans = steps.flatMap(({ args }) => Object.values(args).flat()).filter((piece) => "from" in piece);
  const inSpan = (place: number) => spans.some(({ from, to }) => from <= place && place <= to);
  // People name a thing again when they go on about it.
  const said = new Set([
    ...words.flatMap(({ text }, place) => (inSpan(place) ? termsOf(text) : [])),
    ...sources.flatMap(({ name }) => termsOf(name)),
  ]);
  const own = new Set(steps.flatMap(({ op }) => [...termsOf(op), ...manifest.ops[op]!.terms]));
  const common = new Set(manifest.commonTerms);
  return words.flatMap(({ text }, place): Leftover[] => {
    const terms = termsOf(text).filter((term) => !said.has(term));
    if (inSpan(place) || terms.length === 0) return [];
    if (/\d/.test(text) && !marks[place])
      return terms.every((term) => own.has(term)) ? [] : [{ text, place, kind: "number" }];
    if (terms.every((term) => own.has(term) || common.has(term))) return [];
    const mark = marks[place]!;
    if (!mark && [...own, ...common].some((term) => misspelt(terms[0]!, term))) return [];
    return [{ text, place, kind: mark & NAMES_DATASET ? "dataset" : mark & MARK.value ? "value" : "other" }];
  });
}
