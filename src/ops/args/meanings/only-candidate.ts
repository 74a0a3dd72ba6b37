import type { Source } from "../../scope.ts";
import { termsOf } from "../words.ts";
import { FILLER } from "./cover.ts";
import { entriesOf, keyOf } from "./glossary.ts";
import { profileOf, terms } from "./profile.ts";

const EMPTY = terms("layer data export output final copy untitled lyr shp point line polygon poly raster");

/** Whether a name such as "tx_0412" says nothing. Any word that can be spoken might say something else. */
function isBareCode(source: Source): boolean {
  const { name, parts } = profileOf(source);
  const longest = name.some((term) => /\d/.test(term)) ? 3 : 2;
  return (
    parts.every(({ entries }) => entries.length === 0) &&
    name.every(
      (term) =>
        EMPTY.has(term) || /^[b-df-hj-np-tv-xz\d]+$/.test(term) || (/^[a-z]+$/.test(term) && term.length <= longest),
    )
  );
}

/** The one dataset that has the geometry of the thing said, if its name does not say what it holds. */
export function onlyCandidate(words: string, sources: readonly Source[]): Source | undefined {
  const entries = entriesOf(keyOf(termsOf(words).filter((term) => !FILLER.has(term))));
  const shapes = entries.flatMap(({ concept, kind }) => (kind === "english" ? concept.shapes : []));
  const [only, ...others] = sources.filter((source) => source.dataset && shapes.includes(profileOf(source).shape));
  return only && others.length === 0 && isBareCode(only) ? only : undefined;
}
