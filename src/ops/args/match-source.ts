import type { Source } from "../scope.ts";
import { squashed, termsOf } from "./words.ts";

const terms = (words: string) => new Set(termsOf(words));

const FILLER = terms("the a an my our all of in from layer file dataset data feature set whole entire called named");

const SYNONYMS = [
  "road street highway",
  "stream river creek waterway watercourse",
  "rail railway railroad train",
  "bike bicycle cycle cycling",
  "parcel lot plot",
  "boundary border outline limit",
  "elevation dem dtm terrain height altitude",
  "population pop people",
  "building footprint",
].map(terms);

/** Words for what a dataset is, whatever its name. */
const TRAITS: Record<string, Set<string>> = {
  point: terms("point location site"),
  line: terms("line linework network"),
  polygon: terms("polygon boundary border outline limit area shape"),
  vector: terms("vector geometry"),
  table: terms("table spreadsheet sheet row"),
  raster: terms("raster grid map"),
  surface: terms("elevation dem dtm terrain height altitude digital model surface"),
  classes: terms("land cover use landcover landuse class classification"),
  image: terms("image imagery photo aerial satellite orthophoto ortho scene picture"),
};

const COST = { partOfName: 1, synonym: 2, trait: 4, value: 5 };

export interface Match {
  source: Source;
  /** Zero when the words are its name. */
  cost: number;
  /** Where the words also carry values of a field, as "the paved trails" does. */
  filter?: { field: string; values: string[] };
}

/** How well some words name a source. Every word must be accounted for, so that no qualifier is dropped. */
export function matchSource(words: string, source: Source): Match[] {
  const all = termsOf(words);
  const named = cover(all, source);
  if (named !== undefined) return [{ source, cost: named }];
  return source.fields.flatMap((field) => {
    let rest = ` ${all.join(" ")} `;
    const values: string[] = [];
    for (const value of (field.values ?? []).toSorted((a, b) => b.length - a.length)) {
      const valueTerms = termsOf(value);
      const text = ` ${valueTerms.join(" ")} `;
      if (valueTerms.every((term) => FILLER.has(term)) || !rest.includes(text)) continue;
      values.push(value);
      rest = rest.replace(text, " ");
    }
    const spare = new Set([...termsOf(field.name), ...(values.length > 1 ? ["and", "or"] : [])]);
    const left = rest.split(" ").filter((term) => term && !FILLER.has(term));
    const withoutField = left.filter((term) => !spare.has(term));
    const cost = cover(left, source) ?? (withoutField.length > 0 ? cover(withoutField, source) : COST.trait + 1);
    return values.length > 0 && cost !== undefined
      ? [{ source, cost: cost + COST.value, filter: { field: field.name, values } }]
      : [];
  });
}

function cover(all: readonly string[], source: Source): number | undefined {
  const name = termsOf(source.name);
  const said = all.filter((term) => !FILLER.has(term) || name.includes(term));
  if (said.length === 0) return undefined;
  if (squashed(said.join("")) === squashed(name.join("")) || said.join("") === name.join("")) return 0;
  const { dataset } = source;
  const place = terms(
    dataset ? `${dataset.id} ${dataset.layer ?? ""} ${dataset.format} ${dataset.format.toLowerCase()}` : "result",
  );
  const traits = [source.kind, source.geometry, source.raster?.content].flatMap((key) => [
    ...(TRAITS[key ?? ""] ?? []),
  ]);
  // The values of a lone feature describe the whole dataset.
  const own = terms(dataset?.count === 1 ? source.fields.flatMap((field) => field.values ?? []).join(" ") : "");
  const inName = (term: string) =>
    name.some((part) => part === term || (term.length > 3 && isCompound(part, term))) ||
    said.some((other, index) => [other, said[index + 1]].includes(term) && name.includes(other + said[index + 1]));
  let [hits, synonyms] = [0, 0];
  for (const term of said) {
    if (inName(term)) hits++;
    else if (SYNONYMS.some((group) => group.has(term) && [...group].some(inName))) synonyms++;
    else if (!place.has(term) && !traits.includes(term) && !own.has(term)) return undefined;
  }
  if (synonyms > 0) return COST.synonym;
  if (hits === 0) return said.some((term) => place.has(term) || own.has(term)) ? COST.trait - 1 : COST.trait;
  return name.every((part) => said.includes(part)) ? 0.5 : COST.partOfName;
}

/** Whether a run-together name such as "floodzones" has a word at one end and room for another. */
function isCompound(part: string, term: string): boolean {
  return part.length - term.length > 2 && (part.startsWith(term) || part.endsWith(term));
}
