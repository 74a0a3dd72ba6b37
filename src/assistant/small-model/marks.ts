import { cachedFor } from "../../ops/args/cached.ts";
import { meaningsOf } from "../../ops/args/meanings/meanings.ts";
import { termsOf } from "../../ops/args/words.ts";
import type { Dataset } from "../../workspace/dataset.ts";

/** What a word names in the folder. A word's mark is the sum of those that apply. */
export const MARK = { point: 1, line: 2, polygon: 4, table: 8, raster: 16, field: 32, value: 64 } as const;

export type MarkIndex = Map<string, number>;

const SMALL_WORDS = new Set(
  termsOf(
    "a an and are as at be by do for from has have in is it me my no not of on or per the to with all each that this " +
      "shp gpkg geojson csv tif tiff kml zip xlsx fgb",
  ),
);

const tellingTerms = (text: string): string[] =>
  termsOf(text).filter((term) => term.length > 1 && !SMALL_WORDS.has(term) && !/^\d+$/.test(term));

export function addMark(index: MarkIndex, text: string, mark: number): void {
  for (const term of tellingTerms(text)) index.set(term, (index.get(term) ?? 0) | mark);
}

function kindOf({ kind, geometry }: Dataset): number {
  if (kind !== "vector") return MARK[kind];
  return geometry === "point" || geometry === "line" ? MARK[geometry] : MARK.polygon;
}

export const indexOf: (dataset: Dataset) => MarkIndex = cachedFor((dataset) => {
  const index: MarkIndex = new Map();
  addMark(index, [dataset.name, ...meaningsOf(dataset.name)].join(" "), kindOf(dataset));
  for (const { name, values = [] } of dataset.fields) {
    addMark(index, [name, ...meaningsOf(name)].join(" "), MARK.field);
    // A sentence in a field would mark any word.
    for (const value of values) if (termsOf(value).length <= 3) addMark(index, value, MARK.value);
  }
  return index;
});

/** A name of several parts, as "bus_stops", is what all its parts are. */
export function markWords(words: readonly string[], folder: readonly MarkIndex[]): number[] {
  return words.map((word) => {
    const terms = tellingTerms(word);
    if (terms.length === 0) return 0;
    return folder.reduce((mark, index) => mark | terms.reduce((all, term) => all & (index.get(term) ?? 0), -1), 0);
  });
}
