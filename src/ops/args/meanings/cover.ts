import { cached } from "../cached.ts";
import { squashed } from "../words.ts";
import { type Entry, entriesOf } from "./glossary.ts";
import { type Part, type Span, spansOf } from "./meanings.ts";
import { type Profile, terms } from "./profile.ts";
import { abbreviates, dropsVowels, misspells } from "./spelling.ts";

export const FILLER: Set<string> = terms(
  "the a an my our its their all of in from layer file dataset data feature set whole entire called named",
);

/** Words that pick out no rows. */
const HARMLESS = terms(
  "each every any existing current individual original input source gis mapped known available matching corresponding respective",
);
/** Words for what holds the data, which say nothing without a name. */
const HOLDERS = terms("list table spreadsheet picture map detail information info number block patch stretch");
/** The same beside a name, but alone they say what the dataset is about. */
const TOPICAL = terms("sample sampling survey surveyed gps monitoring");
/** Words for rows of figures, whatever they measure. */
const RECORDS = terms("result reading measurement record count figure statistic stats inventory register");
const PLACES = terms("city town village county municipality borough parish district region study project site area");
const LAB = terms("lab laboratory test analysis");
const LAB_FIELDS = [...terms("lab sample result concentration nitrate ph analyte mg")];

export const COST = {
  partOfName: 1,
  spareWord: 0.5,
  synonym: 2,
  spelling: 2.5,
  alike: 3,
  sideWord: 3.5,
  trait: 4,
  value: 5,
  fields: 7,
  onlyOne: 8,
};

export interface Cover {
  cost: number;
  /** A word was passed over or taken broadly, so a value of a field would explain it better. */
  broad?: boolean;
  /** A word was taken for a slip, or for what the name is short for. */
  respelt?: boolean;
}

/** The spans of some terms joined by spaces. The user's words are English, so ambiguous foreign ones are left out. */
export const spansSaid: (text: string) => Span[] = cached((text) =>
  spansOf(text.split(" ")).map((span) => ({ ...span, entries: span.entries.filter(({ kind }) => kind !== "alone") })),
);

/** Whether a run-together name such as "floodzones" has a word at one end and room for another. */
function isCompound(part: string, term: string): boolean {
  return term.length > 3 && part.length - term.length > 2 && (part.startsWith(term) || part.endsWith(term));
}

function likeness(said: readonly Entry[], part: Part, isWholeName: boolean): number {
  let cost = Infinity;
  for (const { concept, kind } of said) {
    const other = part.entries.find((entry) => entry.concept === concept);
    const loose = Number(kind === "loose") + Number(other?.kind === "loose");
    // "Pipes" may be the water mains, but "gas_pipes" are not.
    if (other && loose < 2 && (isWholeName || other.kind !== "loose"))
      cost = Math.min(cost, loose ? COST.alike : COST.synonym);
    const isShort = (words: readonly string[]) => abbreviates(part.terms[0]!, words.join(""));
    if (part.entries.length === 0 && kind === "english" && concept.english.some(isShort))
      cost = Math.min(cost, COST.alike);
  }
  return cost;
}

function isSpelling(term: string, { terms: own, entries }: Part): boolean {
  return (
    own.some(
      (word) =>
        abbreviates(word, term) ||
        dropsVowels(term, word) ||
        misspells(term, word) ||
        (term.length > 6 && misspells(word, term)),
    ) ||
    entries.some(
      ({ concept, kind }) => kind !== "loose" && concept.english.some((words) => misspells(term, words.join(""))),
    )
  );
}

/** The cost of each said term that the name accounts for, and the parts of the name that do. */
function inName(said: readonly string[], profile: Profile): { costs: number[]; used: Set<Part>; broad: boolean } {
  const used = new Set<Part>();
  const costs = said.map((term, at) => {
    const joined = [`${said[at - 1]}${term}`, `${term}${said[at + 1]}`];
    const words = profile.name.filter((word) => word === term || isCompound(word, term) || joined.includes(word));
    for (const part of profile.parts) if (part.terms.some((word) => words.includes(word))) used.add(part);
    return words.length > 0 || profile.date.includes(term) ? 0 : Infinity;
  });
  let broad = false;
  for (const { from, to, entries } of spansSaid(said.join(" "))) {
    if (!costs.slice(from, to).includes(Infinity)) continue;
    const likenesses = profile.parts.map((part) => likeness(entries, part, profile.parts.length === 1));
    const cost = Math.min(...likenesses);
    if (cost === Infinity) continue;
    used.add(profile.parts[likenesses.indexOf(cost)]!);
    costs.fill(cost, from, to);
    broad ||= to - from > 1 || cost === COST.alike;
  }
  for (const [at, term] of said.entries()) {
    const part = costs[at] === Infinity && profile.parts.find((each) => isSpelling(term, each));
    if (!part) continue;
    used.add(part);
    costs[at] = COST.spelling;
  }
  return { costs, used, broad };
}

const shapesOf = ({ entries }: Part) =>
  entries.flatMap(({ concept, kind }) => (kind === "loose" ? [] : concept.shapes));

const isOutline = ({ entries }: Part) =>
  entries.some(({ concept }) => entriesOf("boundary").some((entry) => entry.concept === concept));

/** Whether the name is mainly about something that was not said, as "street_trees" is for "the streets". */
function aboutOther(used: Set<Part>, { parts, shape }: Profile): "surely" | "likely" | undefined {
  // "Claims by ward" holds claims.
  const by = parts.findIndex(({ terms: own }) => own[0] === "by" || own[0] === "per");
  if (by > 0 && used.size > 0 && parts.slice(0, by).every((part) => !used.has(part))) return "likely";
  const meant = new Set([...used].flatMap(({ entries }) => entries.map(({ concept }) => concept)));
  const isMeant = ({ entries }: Part) => entries.some(({ concept }) => meant.has(concept));
  const others = parts.filter((part) => !isMeant(part) && !isOutline(part) && shapesOf(part).length > 0);
  const shapes = [...used].flatMap(shapesOf);
  if (shapes.length === 0 || others.length === 0) return undefined;
  const rivals = others.filter((part) => shapesOf(part).includes(shape));
  const last = parts.findLastIndex((part) => used.has(part));
  const later = rivals.some((part) => parts.indexOf(part) > last);
  if (!later)
    return rivals.length > 0 && shapes.every((each) => each === "line") && shape === "point" ? "likely" : undefined;
  // With no soil map, "the soil" can only be the samples of it.
  return shapes.includes(shape) || rivals.every((part) => TOPICAL.has(part.terms[0]!)) ? "likely" : "surely";
}

/** What it costs to take some terms as words for a source, if every one is accounted for. */
export function cover(all: readonly string[], profile: Profile): Cover | undefined {
  const { name, parts, about, traits } = profile;
  const said = all.filter((term) => !FILLER.has(term) || name.includes(term));
  if (said.length === 0) return undefined;
  if (squashed(said.join("")) === profile.squashed || said.join("") === name.join("")) return { cost: 0 };
  const { costs, used, broad } = inName(said, profile);
  const hits = costs.filter((cost) => cost < Infinity);
  const left = said.filter((_, at) => costs[at] === Infinity);
  const spare = left.filter((term) => !about.has(term) && !traits.has(term));
  const isUnknown = parts.every((part) => shapesOf(part).length === 0);
  const isHarmless = (term: string) =>
    HARMLESS.has(term) ||
    (hits.length > 0 && (RECORDS.has(term) || HOLDERS.has(term) || profile.event.has(term))) ||
    (TOPICAL.has(term) &&
      !(term === "sample" && profile.shape === "line") &&
      (hits.length > 0 || isUnknown || (term === "gps" && about.has("gpx"))));
  const unexplained = spare.filter((term) => !isHarmless(term));
  if (unexplained.length > 0) return asPlace(unexplained, profile) ?? byFields(unexplained, all, profile);
  const extra = spare.length > 0 ? COST.spareWord : 0;
  if (hits.length === 0) {
    if (spare.length === said.length) return undefined;
    return { cost: (left.some((term) => about.has(term)) ? COST.trait - 1 : COST.trait) + extra, broad: extra > 0 };
  }
  const worst = Math.max(...hits);
  // "River points" says that the gauges are meant.
  const other = left.some((term) => traits.has(term)) ? undefined : aboutOther(used, profile);
  if (other === "surely" || (other && worst > 0)) return undefined;
  if (other) return { cost: COST.sideWord, broad: extra > 0 };
  if (worst > 0) {
    const cost = worst + extra + (used.size < parts.length ? 0.25 : 0);
    return { cost, broad: broad || extra > 0, respelt: hits.includes(COST.spelling) };
  }
  // From 1 up, the plan states the guess.
  return { cost: (name.every((part) => said.includes(part)) ? 0.5 : COST.partOfName) + extra, broad: extra > 0 };
}

/** "The county outline" for a dataset that is called only "boundary". */
function asPlace(words: readonly string[], { parts, shape, source }: Profile): Cover | undefined {
  if (shape !== "polygon" || (source.dataset?.count ?? 1) > 1 || !words.every((term) => PLACES.has(term)))
    return undefined;
  const isPlain = parts.some(isOutline) && parts.every((part) => isOutline(part) || part.entries.length === 0);
  return isPlain ? { cost: COST.trait + COST.spareWord } : undefined;
}

/** "The nitrate readings" for a table with such a field. A field's name alone is not a dataset. */
function byFields(words: readonly string[], all: readonly string[], profile: Profile): Cover | undefined {
  const isTable = profile.shape === "table";
  if (!all.some((term) => RECORDS.has(term) || (isTable && (term === "data" || profile.traits.has(term)))))
    return undefined;
  const fields = profile.fields();
  const topics = words.filter((term) => !RECORDS.has(term));
  const isField = (term: string) => fields.has(term) || (LAB.has(term) && LAB_FIELDS.some((each) => fields.has(each)));
  return (topics.length > 0 ? topics : words).every(isField) ? { cost: COST.fields } : undefined;
}
