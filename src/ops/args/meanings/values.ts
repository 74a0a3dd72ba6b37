import type { FieldSummary } from "../../../workspace/dataset.ts";
import { cached, cachedFor } from "../cached.ts";
import { termsOf } from "../words.ts";
import { FILLER, spansSaid } from "./cover.ts";
import { type Concept, entriesOf, keyOf, withoutLinks } from "./glossary.ts";
import { meaningsOf } from "./meanings.ts";
import { terms } from "./profile.ts";

/** The values of each field, by their terms and by what they mean. */
type Index = Map<string | Concept, Map<FieldSummary, string[]>>;

const KINDS = terms("type class species genus use crop fclass highway waterway amenity");
const NEGATED = /\b(no|not|non|nicht|keine?|sans|sin|geen|senza|sem)\b/i;

/** Whether a field says what sort of thing each row is. */
export const saysKind = ({ name }: FieldSummary): boolean =>
  [...termsOf(name), ...meaningsOf(name)].some((term) => KINDS.has(term));

const namesSpecies = ({ name }: FieldSummary) => meaningsOf(name).includes(termsOf("species")[0]!);

/** "Quercus robur" and "Stieleiche" are oaks too, and a filter that missed them would look right. */
const speciesKeys = (words: readonly string[]): string[] =>
  words.flatMap((word) => [word, ...Array.from({ length: word.length - 5 }, (_, cut) => word.slice(cut + 1))]);

function build(fields: readonly FieldSummary[]): Index {
  const index: Index = new Map();
  for (const field of fields) {
    const isSpecies = field.values && namesSpecies(field);
    for (const value of field.values ?? []) {
      const words = termsOf(value);
      if (words.every((term) => FILLER.has(term))) continue;
      const whole = keyOf(withoutLinks(words));
      const keys = isSpecies && !NEGATED.test(value) ? [whole, ...speciesKeys(words)] : [whole];
      const entries = keys.filter((key) => key.length > 2).flatMap(entriesOf);
      const concepts = entries.flatMap(({ concept, kind }) => (kind === "loose" ? [] : concept));
      for (const key of new Set([words.join(" "), ...concepts])) {
        const byField = index.get(key) ?? index.set(key, new Map()).get(key)!;
        byField.set(field, [...(byField.get(field) ?? []), value]);
      }
    }
  }
  return index;
}

const indexOf = cachedFor(build);

/** Each run of some terms, longest first, with the concepts that it is English for. */
const runsOf = cached((text) => {
  const all = text.split(" ");
  const spans = spansSaid(text);
  return all.flatMap((_, shorter) =>
    all.slice(0, shorter + 1).map((__, from) => {
      const to = from + all.length - shorter;
      const words = all.slice(from, to);
      const entries = spans.find((each) => each.from === from && each.to === to)?.entries ?? [];
      const concepts = entries.flatMap(({ concept, kind }) => (kind === "english" ? concept : []));
      return { from, to, words, key: words.join(" "), concepts };
    }),
  );
});

export interface ValuesSaid {
  field: FieldSummary;
  values: string[];
  /** The terms that are none of them. */
  rest: string[];
  /** One was found by its meaning, not its spelling. */
  translated: boolean;
}

/** Each field that has values among some terms. Longer values take their terms first. */
export function valuesSaid(
  all: readonly string[],
  fields: readonly FieldSummary[],
  translate: (term: string) => boolean,
): ValuesSaid[] {
  const index = indexOf(fields);
  if (index.size === 0 || all.length === 0) return [];
  const found = new Map<FieldSummary, { values: Set<string>; taken: Set<number>; translated: boolean }>();
  const take = (keys: readonly (string | Concept)[], from: number, to: number) => {
    const hits = keys.flatMap((key) => [...(index.get(key) ?? [])].map(([field, values]) => ({ key, field, values })));
    for (const field of new Set(hits.map((hit) => hit.field))) {
      const own = hits.filter((hit) => hit.field === field);
      const state = found.get(field) ?? { values: new Set(), taken: new Set(), translated: false };
      const places = [...all.keys()].slice(from, to);
      if (places.some((at) => state.taken.has(at))) continue;
      const exact = own.filter(({ key }) => typeof key === "string");
      const isSpecies = namesSpecies(field);
      for (const value of (exact.length > 0 && !isSpecies ? exact : own).flatMap((hit) => hit.values))
        state.values.add(value);
      for (const at of places) state.taken.add(at);
      found.set(field, { ...state, translated: state.translated || exact.length === 0 });
    }
  };
  for (const { from, to, words, key, concepts } of runsOf(all.join(" "))) {
    if (index.has(key) || concepts.some((concept) => index.has(concept)))
      take(words.every(translate) ? [key, ...concepts] : [key], from, to);
  }
  if (found.size === 0) return [];
  return fields.flatMap((field) => {
    const state = found.get(field);
    if (!state) return [];
    const rest = all.filter((_, at) => !state.taken.has(at));
    return { field, values: [...state.values], rest, translated: state.translated };
  });
}
