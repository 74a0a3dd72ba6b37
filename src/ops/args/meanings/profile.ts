import type { Source } from "../../scope.ts";
import { cachedFor } from "../cached.ts";
import { squashed, termsOf } from "../words.ts";
import { type Part, meaningsOf, partsOfName } from "./meanings.ts";

export const terms = (words: string): Set<string> => new Set(termsOf(words));

/** Words for what a dataset is, whatever its name. */
const TRAITS: Record<string, Set<string>> = {
  point: terms("point location site position dot spot marker"),
  line: terms("line linework network polyline segment"),
  polygon: terms("polygon boundary border outline limit area shape"),
  vector: terms("vector geometry"),
  table: terms("table spreadsheet sheet row list workbook"),
  raster: terms("raster grid map tif tiff"),
  image: terms("image imagery photo photograph aerial satellite orthophoto ortho scene picture multispectral"),
};

/** The same for what a raster most often holds. They do not go for one whose name says otherwise. */
const CONTENTS: Record<string, Set<string>> = {
  surface: terms("elevation dem dtm terrain height altitude digital model surface ground topography relief"),
  classes: terms("land cover use landcover landuse class classification classified"),
};

const MONTHS = termsOf("january february march april may june july august september october november december");

/** All that words are compared with, worked out once for a source. */
export interface Profile {
  source: Source;
  name: readonly string[];
  squashed: string;
  parts: readonly Part[];
  /** The year and month of a date in its name. */
  date: readonly string[];
  /** Its path and format, and the values of a lone feature, which describe the whole dataset. */
  about: Set<string>;
  /** Words that may go with a return period in its name. */
  event: Set<string>;
  traits: Set<string>;
  /** What its fields are called, in English too. */
  fields: () => Set<string>;
  /** Point, line, polygon, raster or table. */
  shape: string;
}

function dateIn(name: string): string[] {
  const [, year, month] = /(?<!\d)((?:19|20)\d\d)[-_]?(0[1-9]|1[0-2])(?:[0-3]\d)?(?!\d)/.exec(name) ?? [];
  return year ? [year, MONTHS[Number(month) - 1]!] : [];
}

function describe(source: Source): Profile {
  const { dataset, kind, geometry, raster } = source;
  const name = termsOf(source.name);
  const parts = partsOfName(source.name);
  const place = dataset
    ? `${dataset.id} ${dataset.layer ?? ""} ${dataset.format} ${dataset.format.toLowerCase()}`
    : "result";
  const own = dataset?.count === 1 ? source.fields.flatMap((field) => field.values ?? []).join(" ") : "";
  // "Q100" is the flood of one year in a hundred.
  const event = /(?<![a-z])(h?q|rp)_?[1-9]\d?[05]0?(?!\d)/i.test(source.name) ? "year yr flood event water" : "";
  const usual = CONTENTS[raster?.content ?? ""] ?? new Set<string>();
  const rasters = parts.flatMap(({ entries }) => entries).filter(({ concept }) => concept.shapes.includes("raster"));
  const isUsual = rasters.length === 0 || rasters.some(({ concept }) => usual.has(concept.english[0]![0]!));
  const traits = [kind, geometry, raster?.content].flatMap((key) => [...(TRAITS[key ?? ""] ?? [])]);
  const general = [...usual].filter((term) => isUsual || /^(surface|model|class)/.test(term));
  let fields: Set<string> | undefined;
  return {
    source,
    name,
    squashed: squashed(name.join("")),
    parts,
    date: dateIn(source.name),
    about: terms(`${place} ${own}`),
    event: terms(event),
    traits: new Set([...traits, ...general]),
    fields: () =>
      (fields ??= new Set(source.fields.flatMap((field) => [...termsOf(field.name), ...meaningsOf(field.name)]))),
    shape: geometry ?? kind,
  };
}

export const profileOf: (source: Source) => Profile = cachedFor(describe);
