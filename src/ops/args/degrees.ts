import { isNumeric } from "../../engine/field.ts";
import type { FieldSummary } from "../../workspace/dataset.ts";
import type { Source } from "../scope.ts";
import { holdsAny, isPlainTime, isTime } from "./field-senses.ts";
import { fieldsMeant, madeFields } from "./field.ts";

/** What an adjective measures, by its stem: "deep" for deeper and deepest. The opposites follow the bar. */
const STEMS = Object.entries({
  deep: "deep | shallow",
  wide: "wid broad | narrow",
  thick: "thick fatt | thinn",
  tall: "tall | short",
  long: "long | short",
  heavy: "heavi | light",
  steep: "steep | flatt gentl",
  fast: "fast quick | slow",
  hot: "hott warm | cold cool",
  wet: "wett | dri",
  far: "far farth furth remot isolated distant | clos near",
  expensive: "expensive costly costli dear prici | cheap affordable",
  valuable: "valuable |",
  populous: "populous populated |",
  busy: "busi busy | quiet",
  rich: "rich wealthi | poor",
  density: "dens crowded | spars",
}).map(([sense, stems]) => ({ sense, stems: stems.split(/[ |]+/) }));

const stemOf = (adjective: string): string =>
  adjective
    .toLowerCase()
    .replace(/^(more|most|less|least) /, "")
    .replace(/(er|est)$/, "");

export const isAboutAge = (adjective: string): boolean => /^(old|new|young|recent|earli|lat)$/.test(stemOf(adjective));

/** The numeric fields that a comparative or superlative may be about. */
export function fieldsGraded(adjective: string, source: Source): FieldSummary[] {
  const senses = STEMS.filter(({ stems }) => stems.includes(stemOf(adjective)));
  const nouns: Record<string, string> = { deep: "depth", wide: "width", tall: "height", far: "distance" };
  const found = senses.flatMap(({ sense }) => {
    const named = fieldsMeant(nouns[sense] ?? sense, source, isNumeric);
    return named.length > 0 ? named : fieldsMeant(sense, source, isNumeric);
  });
  return [...new Set(found)];
}

export const ageFields = ({ fields }: Source): FieldSummary[] =>
  fields.filter((field) => isNumeric(field) && !isTime(field) && holdsAny(field, "age"));

/** The fields that say when a thing came to be. A date of inspection does not. */
export function birthFields({ fields }: Source): FieldSummary[] {
  const times = fields.filter(isTime);
  const born = times.filter((field) =>
    holdsAny(
      field,
      "built build construction constructed install installation laid plant planting founded opened established drilled birth born created commissioned",
    ),
  );
  return born.length > 0 ? born : times.filter(isPlainTime);
}

/** The figures that the steps so far worked out, which a bare "more than 10" or "the highest" is about. */
export function madeFigures(source: Source): FieldSummary[] {
  const figures = source.fields.filter(({ name }) => source.grouped?.figures.includes(name));
  return (figures.length > 0 ? figures : madeFields(source)).filter(isNumeric);
}
