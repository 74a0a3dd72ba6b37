import type { FieldSummary } from "../../workspace/dataset.ts";
import type { Arg } from "../define.ts";
import { type BindScope, Problem, type Source } from "../scope.ts";
import { ageFields, birthFields, fieldsGraded, isAboutAge, madeFigures } from "./degrees.ts";
import { isTime } from "./field-senses.ts";
import { chooseField, fieldsNamed } from "./field.ts";
import { quantity, sizeNamed } from "./quantity.ts";
import { withoutArticle } from "./words.ts";

const BARE =
  /^(most|more|least|fewest|highest|lowest|greatest|(greatest|highest|largest|smallest|lowest) (number|count))$/i;

/** The steps in which "oldest" turned out to mean an age, which runs the other way from a date. */
const byAge = new WeakSet<object>();

export const ranksByAge = (scope: BindScope): boolean => byAge.has(scope.args);

function candidates(words: string, source: Source): FieldSummary[] {
  if (isAboutAge(words)) {
    const born = /old|new|young/i.test(words) ? [...birthFields(source), ...ageFields(source)] : [];
    const found = born.length > 0 ? born : source.fields.filter(isTime);
    if (found.length === 0) throw new Problem(`${source.label} has no date, year or age to tell the ${words} by.`);
    return found;
  }
  if (/^longest way$/i.test(words)) return fieldsGraded("farthest", source);
  if (BARE.test(words)) return madeFigures(source);
  if (!/est$|^(most|least) /i.test(words)) return [];
  const graded = fieldsGraded(words, source);
  return graded.length === 0 && /busiest|quietest/i.test(words) ? madeFigures(source) : graded;
}

/** What to sort by: a field, a size, or a superlative such as "oldest" that implies one. */
export function rankedBy(about: string): Arg<string, FieldSummary> {
  const plain = quantity(about);
  return {
    ...plain,
    bind(said, scope) {
      const source = scope.args.input as Source;
      const words = withoutArticle(said).replace(/ (first|ones?)$/i, "");
      if (fieldsNamed(said, source).length > 0) return plain.bind(said, scope);
      const size = /^(biggest|largest|smallest)$/i.test(words) ? "size" : /^(long|short)est$/i.test(words) && "length";
      if (size && sizeNamed(size, source)) return plain.bind(size, scope);
      const found = candidates(words, source);
      if (found.length === 0) return plain.bind(said, scope);
      const field = chooseField(words, found, source, scope);
      if (isAboutAge(words) && !isTime(field)) byAge.add(scope.args);
      return field.name;
    },
  };
}
