import { cached } from "../cached.ts";
import { termsOf } from "../words.ts";
import { type Entry, entriesOf, keyOf, withoutLinks } from "./glossary.ts";

/** A run of terms that the glossary knows. */
export interface Span {
  from: number;
  to: number;
  entries: readonly Entry[];
}

const LONGEST = 4;

/** Every run of terms that the glossary knows, longest first. */
export function spansOf(terms: readonly string[]): Span[] {
  const spans: Span[] = [];
  for (let size = Math.min(LONGEST, terms.length); size > 0; size--) {
    for (let from = 0; from + size <= terms.length; from++) {
      const entries = entriesOf(keyOf(terms.slice(from, from + size)));
      if (entries.length > 0) spans.push({ from, to: from + size, entries });
    }
  }
  return spans;
}

/** Endings that say how a thing is kept, not what it is: a "Baumkataster" holds trees. */
const HOLDERS =
  /(?<=.{3})(kataster|bestand|netz|netwerk|standorte?|flae?chen?|daten|karte|kaart|liste|register|punkte?|punten|linien?|vlak|vlakken|locatie)$/;

/** The words in a run-together one, the main one last: "trinkwasserleitungen" is drinking water and pipes. */
function inCompound(term: string): (readonly Entry[])[] {
  const plain = (key: string) => entriesOf(key).filter(({ kind }) => kind !== "alone");
  const leading = (key: string) =>
    [key, key.replace(/[sen]$/, ""), key.replace(/en$/, "")].map(plain).find((found) => found.length > 0) ?? [];
  const held = HOLDERS.test(term) ? leading(term.replace(HOLDERS, "")) : [];
  if (held.length > 0) return [held];
  for (let cut = 3; cut <= term.length - 3 && term.length > 6; cut++) {
    const head = plain(term.slice(cut));
    if (head.length === 0) continue;
    const start = leading(term.slice(0, cut));
    if (start.length > 0) return [start, head];
    // Short endings turn up in unrelated words by chance.
    const foreign = head.filter(({ kind }) => kind === "foreign");
    if (foreign.length > 0 && term.length - cut > 5) return [[], foreign];
  }
  return [[]];
}

/** One thing that a name says: "bus_stops" has one part, and "road_closures" two. */
export interface Part {
  terms: readonly string[];
  /** None for a word that the glossary does not know. */
  entries: readonly Entry[];
}

function read(name: string): Part[] {
  // A code may run into a word, as in "NHDFlowline".
  const terms = withoutLinks(termsOf(name.replaceAll(/(\p{Lu}{2})(\p{Lu}\p{Ll}{2})/gu, "$1 $2")));
  const isWord = (term: string) => /\D/.test(term);
  const spans = spansOf(terms);
  const parts: Part[] = [];
  for (let at = 0; at < terms.length;) {
    const span = spans.find(({ from }) => from === at);
    const own = terms.slice(at, span?.to ?? at + 1);
    const whole = own.filter(isWord).length === terms.filter(isWord).length;
    if (span) parts.push({ terms: own, entries: span.entries.filter(({ kind }) => whole || kind !== "alone") });
    else if (own.some(isWord)) parts.push(...inCompound(keyOf(own)).map((entries) => ({ terms: own, entries })));
    at += own.length;
  }
  return parts;
}

/** A name as the glossary reads it. */
export const partsOfName: (name: string) => readonly Part[] = cached(read);

/** The English terms that the parts of a dataset's or field's name may stand for. */
export const meaningsOf: (name: string) => readonly string[] = cached((name) => [
  ...new Set(
    partsOfName(name)
      .flatMap(({ entries }) => entries)
      .flatMap(({ concept, kind }) => (kind === "loose" ? [] : concept.english.flat())),
  ),
]);

/** The same as whole words or phrases, without gaps: "Acker" is arable land, but not land. */
export const namesFor: (name: string) => readonly string[] = cached((name) =>
  partsOfName(name)
    .flatMap(({ entries }) => entries)
    .flatMap(({ concept, kind }) => (kind === "loose" ? [] : concept.english.map(keyOf))),
);
