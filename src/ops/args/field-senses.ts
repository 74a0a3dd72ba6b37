import { isNumeric } from "../../engine/field.ts";
import type { FieldSummary } from "../../workspace/dataset.ts";
import type { Source } from "../scope.ts";
import { cachedFor } from "./cached.ts";
import { type Entry, entriesOf, keyOf } from "./meanings/glossary.ts";
import { meaningsOf, namesFor, partsOfName } from "./meanings/meanings.ts";
import { misspelt } from "./misspelt.ts";
import { termsOf } from "./words.ts";

/** What people say, then the words of a name that it stands for. Those after a bar count only if none before it fits. */
const SENSES = Object.entries({
  "built constructed erected completed": "built build constructed construction constr completed | installed install",
  "installed laid fitted commissioned": "installed install installation inst laid commissioned | built construction",
  planted: "planting plant",
  "inspected checked": "inspection insp check | survey",
  "surveyed sampled recorded observed seen taken collected": "survey sample sampled observation observed obs recorded",
  "serviced maintained": "service maintenance maint",
  "opened founded established": "opening opened founded established",
  drilled: "drilling drill | built construction installed",
  sold: "sale",
  born: "birth dob",
  deep: "depth",
  wide: "width | diameter dia diam",
  thick: "thickness | diameter dia diam dbh girth",
  "diameter across": "dia diam dbh dn",
  "tall high": "height hgt ht",
  long: "length len | duration",
  "lasted lasting": "duration",
  old: "age",
  "heavy weigh weighing": "weight mass",
  "steep steepness": "slope gradient",
  fast: "speed velocity",
  "hot warm": "temperature temp",
  wet: "rainfall rain precipitation precip",
  "far away": "distance dist",
  "worth valued valuable": "value valuation val | price cost",
  "cost costing price priced expensive": "price cost | value rent fee amount",
  "people inhabitants residents population populous populated":
    "population pop residents inhabitants people persons | capacity",
  "pupils students children kids enrolment enrollment": "pupils students enrolment enrollment",
  "staff employees workers jobs": "staff employees workers jobs | officer",
  "floors storeys stories levels": "floors storeys stories levels",
  "busy traffic": "traffic aadt riders ridership passengers boardings visitors visits footfall | volume users",
  "vehicles cars": "traffic aadt adt",
  "yearly annually": "annual",
  daily: "aadt adt",
  "timber wood": "volume",
  "spotted saw": "recorder observer surveyor",
  "let rented leased farmer": "tenant",
  "handling handler": "officer",
  "paid pay payout": "payment paid",
  hurt: "injured injury casualties",
  "rich earn earning": "income salary earnings",
  "hold holding": "capacity",
  rated: "rating stars | score grade",
  "own owns owned belong belonging ownership": "owner ownership",
  "run runs operate operated manage managed": "operator manager management | owner",
  made: "material | manufacturer maker make brand",
  "growing grown": "crop",
  zoned: "zoning zone",
  "called named": "name",
  "used usage": "use usage landuse purpose",
  "kind sort type category class": "type kind category class | species",
  "state shape": "condition | status",
}).map(([said, tiers]) => ({ said: termsOf(said), tiers: tiers.split("|").map(termsOf) }));

const FILLER = new Set(
  termsOf("a an of the in to by for at on their its who what which how when it them they is are was were each out"),
);
const TIME = termsOf("year yr date time datetime timestamp when");
/** Words that make a field something else: a population density is no population, and the next visit is not the last. */
const QUALIFIERS = termsOf("density dens rate pct percent per change growth next due id");

/** The words of a field's name, and the English ones that they stand for. */
export const termsFor: (field: FieldSummary) => readonly string[] = cachedFor(({ name, words = "" }) => {
  const meant = [name, ...name.split(/[_\s]+/)].flatMap((part) => meaningsOf(part));
  return [name, words, ...meant].flatMap((text) => termsOf(text));
});

export const holdsAny = (field: FieldSummary, words: string): boolean =>
  termsOf(words).some((term) => termsFor(field).includes(term));

/** Whether a field holds dates or calendar years. "years_open" and "visits_per_year" hold neither. */
export function isTime(field: FieldSummary): boolean {
  if (field.type.startsWith("date")) return true;
  if (!isNumeric(field) || /years|yrs|per[_ ]/i.test(field.name) || termsOf(field.name).includes("age")) return false;
  return holdsAny(field, "year yr built installed planted founded opened constructed laid");
}

/** A time field whose name does not say of what. */
export const isPlainTime = (field: FieldSummary): boolean =>
  isTime(field) &&
  [field.name, ...meaningsOf(field.name).slice(0, 1)].some((name) =>
    termsOf(name).every((term) => TIME.includes(term)),
  );

/** "hght" for height: the same first letter, and little but vowels left out. */
function shortFor(part: string, term: string): boolean {
  const bones = (word: string) =>
    word[0] +
    word
      .slice(1)
      .replaceAll(/[aeiou]/g, "")
      .replaceAll(/(.)\1/g, "$1");
  return part.length > 2 && part.length < term.length && !/[aeiou]/.test(part.slice(1)) && bones(part) === bones(term);
}

/** What "deprived" and "deprivation" share. */
const rootOf = (term: string): string => term.replace(/(at)?ion$|ment$|ing$|e[dr]?$/, "");

/** The fields that words may stand for though no name holds them: by meaning, by a verb or adjective, or by a slip. */
export function fieldsLike(words: string, source: Source, fits: (field: FieldSummary) => boolean): FieldSummary[] {
  const own = [...termsOf(source.name), ...meaningsOf((source.origin ?? source).name)];
  const periodic = words.replace(/(?<=\w) (?:a|per) (day|year)$/i, (_, period) =>
    period === "day" ? " daily" : " annual",
  );
  const all = termsOf(
    periodic.replace(/^(the )?number of | (field|column|attribute)$|(?<=phone) number$/gi, ""),
  ).filter((term) => !FILLER.has(term));
  const said = all.some((term) => !own.includes(term)) ? all.filter((term) => !own.includes(term)) : all;
  if (
    said.length === 0 ||
    said.length > 3 ||
    /\b(of|in|to|the)$/i.test(words) !== /\b(made of|belong\w* to)$/i.test(words)
  )
    return [];
  const fields = source.fields.filter(
    (field) => fits(field) && termsOf(field.name).every((term) => !QUALIFIERS.includes(term) || said.includes(term)),
  );
  const holds = (field: FieldSummary, term: string) =>
    termsFor(field).includes(term) || (TIME.includes(term) && isTime(field)) || (term === "last" && said.length > 1);
  const sense =
    (tier: number, terms: (field: FieldSummary) => readonly string[]) => (field: FieldSummary, term: string) =>
      SENSES.some((one) => one.said.includes(term) && one.tiers[tier]?.some((name) => terms(field).includes(name)));
  const isPhrase = ({ concept }: Entry) => entriesOf(keyOf(all)).some((entry) => entry.concept === concept);
  const ways: ((field: FieldSummary, term: string) => boolean)[] = [
    (field, term) => sense(0, ({ name }) => termsOf(name))(field, term),
    sense(0, termsFor),
    (field, term) =>
      termsOf(field.name).some(
        (part) => shortFor(part, term) || (said.length > 1 && part.length > 2 && term.startsWith(part)),
      ),
    (field, term) =>
      misspelt(words.toLowerCase(), field.name.toLowerCase()) || termsFor(field).some((part) => misspelt(term, part)),
    (field, term) => termsOf(field.name).some((part) => rootOf(part).length > 3 && rootOf(part) === rootOf(term)),
    sense(1, termsFor),
    (field) => all.length > 1 && partsOfName(field.name).some(({ entries }) => entries.some(isPhrase)),
  ];
  const found = ways.map((way) =>
    fields.filter((field) => said.every((term) => holds(field, term) || way(field, term))),
  );
  return found.find((list) => list.length > 0) ?? [];
}

const UNITS = new Set(termsOf("m km ha mm cm ft kg t l s pct"));

/** The fields that all but the last word name, as in "speed limit". A word before the name would narrow it. */
export function fieldsWithin(words: string, source: Source, fits: (field: FieldSummary) => boolean): FieldSummary[] {
  const said = termsOf(words);
  if (
    said.length > 3 ||
    said.some((term) => QUALIFIERS.includes(term) || FILLER.has(term) || /^(\d+|and|or|no|not|min|max)$/.test(term))
  )
    return [];
  const leading = said.slice(0, -1);
  return source.fields.filter((field) => {
    const parts = termsOf(field.name).filter((part) => !UNITS.has(part) && !/^\d+$/.test(part));
    const isSaid = (part: string) => [part, ...namesFor(part)].some((term) => leading.includes(term));
    return fits(field) && parts.length > 0 && parts.length >= leading.length && parts.every(isSaid);
  });
}
