import { termsOf } from "../ops/args/words.ts";
import type { Op } from "../ops/define.ts";
import { OPS, titleOf } from "../ops/registry.ts";

/** The operations that have every word of a search: first in their titles, then in their summaries or phrases. */
export function searchOps(search: string): Op[] {
  const wanted = termsOf(search.toLowerCase());
  const placeOf = (op: Op, term: string) => {
    const texts = [`${titleOf(op)} ${op.name}`, op.summary, op.phrases.join(" ").replaceAll(/\{[^}]*\}/g, " ")];
    const index = texts.findIndex((text) => termsOf(text.toLowerCase()).some((word) => word.startsWith(term)));
    return index < 0 ? Infinity : index;
  };
  return OPS.map((op) => ({ op, rank: wanted.reduce((sum, term) => sum + placeOf(op, term), 0) }))
    .filter(({ rank }) => rank < Infinity)
    .toSorted((a, b) => a.rank - b.rank)
    .map(({ op }) => op);
}
