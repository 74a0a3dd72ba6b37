import type { Source } from "../scope.ts";
import { COST, cover, FILLER } from "./meanings/cover.ts";
import { meaningsOf } from "./meanings/meanings.ts";
import { type Profile, profileOf } from "./meanings/profile.ts";
import { saysKind, valuesSaid } from "./meanings/values.ts";
import { termsOf } from "./words.ts";

export interface Match {
  source: Source;
  /** Zero when the words are its name. */
  cost: number;
  /** Where the words also carry values of a field, as "the paved trails" does. */
  filter?: { field: string; values: string[] };
  respelt?: boolean;
}

/** The place that the whole folder is about, as in "the town's parks". */
const WHOSE = /\b(city|town|village|county|municipality|borough|parish|district|region|area|project)['’]s\s/i;

/** As in "council-owned land" and "the heath patches". */
const AFTER_VALUE = termsOf("owned run operated managed unit patch block");

/** How well some words name a source. Every word must be accounted for, so that no qualifier is dropped. */
export function matchSource(words: string, source: Source): Match[] {
  const all = termsOf(words);
  const profile = profileOf(source);
  // "The bird counts" may be a survey, but "the bird count" asks how many.
  if (/ count$/i.test(words) && !profile.name.includes("count")) return [];
  const named = cover(all, profile);
  const sorts = named && named.cost >= COST.synonym ? sortsNamed(all, source) : [];
  if (named && sorts.length > 0) return sorts.map((filter) => ({ source, cost: named.cost, filter }));
  if (named && !named.broad) return [{ source, cost: named.cost, respelt: named.respelt }];
  const filters = withValues(all, source, profile, named !== undefined);
  // "Monitoring wells" are all the wells, unless a field says which are for monitoring.
  if (named && filters.length > 0) return filters.map((match) => ({ ...match, cost: named.cost }));
  if (named) return all.includes("existing") && hasPlanned(source) ? [] : [{ source, cost: named.cost }];
  if (filters.length > 0 || !WHOSE.test(words)) return filters;
  return matchSource(words.replace(WHOSE, ""), source).map((match) => ({
    ...match,
    cost: match.cost + COST.partOfName,
  }));
}

const MOST_SORTS = 20;

/** Words that a few of a field's categories spell out mean those, though they could also stand for the whole layer. */
function sortsNamed(all: readonly string[], { fields }: Source): NonNullable<Match["filter"]>[] {
  const said = all.filter((term) => !FILLER.has(term));
  if (said.length < 2) return [];
  return fields.flatMap(({ name, values = [] }) => {
    if (values.length > MOST_SORTS || /name/i.test(name)) return [];
    const some = values.filter((value) => ` ${termsOf(value).join(" ")} `.includes(` ${said.join(" ")} `));
    return some.length > 0 && some.length < values.length ? { field: name, values: some } : [];
  });
}

const hasPlanned = (source: Source) => valuesSaid(termsOf("planned"), source.fields, () => true).length > 0;

function withValues(all: readonly string[], source: Source, profile: Profile, isNamed: boolean): Match[] {
  // The dataset's own name is not translated into one of its values.
  const own = meaningsOf(source.name);
  return valuesSaid(all, source.fields, (term) => !own.includes(term)).flatMap(
    ({ field, values, rest, translated }) => {
      const spare = new Set([
        ...termsOf(field.name),
        ...meaningsOf(field.name),
        ...AFTER_VALUE,
        ...(values.length > 1 ? ["and", "or"] : []),
      ]);
      const left = rest.filter((term) => !FILLER.has(term));
      const withoutField = left.filter((term) => !spare.has(term));
      // With nothing but a value to go on, it must not be a stray one.
      const alone = (translated || isNamed) && !saysKind(field) ? undefined : COST.trait + 1;
      const cost = cover(left, profile)?.cost ?? (withoutField.length > 0 ? cover(withoutField, profile)?.cost : alone);
      if (cost === undefined) return [];
      return {
        source,
        cost: cost + COST.value + (translated ? COST.spareWord : 0),
        filter: { field: field.name, values },
      };
    },
  );
}
