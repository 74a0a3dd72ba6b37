import { isNumeric } from "../../engine/field.ts";
import type { FieldSummary } from "../../workspace/dataset.ts";
import { Problem, type Source } from "../scope.ts";
import { ageFields, birthFields, fieldsGraded, madeFigures } from "./degrees.ts";
import { holdsAny, isPlainTime, isTime } from "./field-senses.ts";
import { fieldsMeant, fieldsNamed } from "./field.ts";
import { numberFrom } from "./numbers.ts";
import { type Predicate, predicateOf } from "./predicate.ts";
import { amountFrom, checkQuantity, kindOf, sizeNamed, unitEnding } from "./quantity.ts";
import { heldValue, isFlag, valuesMeant, YES } from "./values-meant.ts";
import { termsOf } from "./words.ts";

/** A test whose field had to be worked out. Where several fit, the user is asked. */
export interface Spoken {
  fields: FieldSummary[];
  predicate: Predicate;
  /** A further guess to state. */
  note?: string;
  /** Rows with nothing in the field pass too: what was never inspected was "not inspected since 2020". */
  orEmpty?: boolean;
}

type Reader = (words: string, source: Source) => Spoken | undefined;

const LEAD =
  /^(?:(?:that|which|who|they|are|is|was|were|(?:have|has|had) been|have|has|had|having|with|go|goes|stand|carry|carries|carrying|reads?|somebody|someone|still|already|currently|now)\s+)+/i;
const NOT =
  /^(?:(?:are|is|was|were|have|has|do|does|did)n['’]t|(?:(?:do|does|did) )?not|never|neither|no longer)(?: yet)?(?: been)? /i;
const LABEL =
  /^(?:(?:marked|flagged|tagged|classed|classified|listed|recorded|labell?ed|coded|rated)(?: as)?|in|of|from|on|for|at) /i;
const WHEN =
  /^(?:the )?(?:year |\d\d?(?:st|nd|rd|th)? (?:of )?)?(?:[a-z]{3,9},? (?:\d\d?,? )?)?(?:1[5-9]|20)\d\d(?:-\d\d){0,2}(?: (?:and|to|or) .*\d{4})?$/i;
const HAPPENED = /^(?:last )?(?:\w+ed|built|laid|sold|born|made|seen|taken|dating|from)$/i;

const spoken = (fields: FieldSummary[], predicate: Predicate): Spoken | undefined =>
  fields.length > 0 ? { fields, predicate } : undefined;
const firstOf = (...lists: FieldSummary[][]): FieldSummary[] => lists.find((list) => list.length > 0) ?? [];
const isOrdered = ({ operator }: Predicate): boolean => /[<>]|between/.test(operator);
const test = (operator: Predicate["operator"], value: string, negated = false): Predicate => ({
  operator,
  negated,
  value,
  marked: true,
});

/** Each way to cut words in two at a space. */
const cuts = (words: string): [string, string][] =>
  Array.from(words.matchAll(/ /g), ({ index }) => [words.slice(0, index), words.slice(index + 1)]);

/** "Lake in the name" */
const within: Reader = (words, source) => {
  const opening = predicateOf(words);
  // "that start with A"
  if (opening.operator.endsWith("with")) return spoken(fieldsMeant("name", source), opening);
  const [, text, field] = /^(?:the word )?(.+) in (?:the|their|its) (.+)$/i.exec(words) ?? [];
  if (!text || predicateOf(text).marked) return undefined;
  const fields = fieldsMeant(field!, source, ({ type }) => type === "text");
  const [, denied] = /^(?:no|without) (.+)$/i.exec(text) ?? [];
  return spoken(fields, test("contains", denied ?? text, Boolean(denied)));
};

/** "older than 1950" is about a year, and "older than 40 years" about an age. */
const aged: Reader = (words, source) => {
  const [, side, than] = /^(older|newer|younger) than (.+)$/i.exec(words) ?? [];
  const [, bound] = /^(.+ years?) (?:old|of age)$/i.exec(words) ?? /^aged (.+)$/i.exec(words) ?? [];
  if (!than && !bound) return undefined;
  const older = /older/i.test(side ?? "");
  if (than && WHEN.test(than))
    return spoken(firstOf(birthFields(source), source.fields.filter(isTime)), test(older ? "<" : ">", than));
  const said = than ? test(older ? ">" : "<", than) : predicateOf(bound!);
  const age = { ...said, value: said.value.replace(/ (years?|yrs)( old)?$/i, "") };
  if (ageFields(source).length > 0) return spoken(ageFields(source), age);
  const years = numberFrom(age.value);
  const turned = ({ ">": "<", "<": ">", ">=": "<=", "<=": ">=" } as const)[age.operator as string as ">"];
  if (!turned || !Number.isInteger(years) || years! > 1000) return undefined;
  const now = new Date().getFullYear();
  const found = spoken(birthFields(source), { ...age, operator: turned, value: String(now - years!) });
  return found && { ...found, note: `Ages are counted in whole years, back from ${now}.` };
};

/** "built before 1950", "from 2023", "sold last year" */
const dated: Reader = (said, source) => {
  const now = new Date().getFullYear();
  const words = said
    .replace(/(?<=\b(?:since|before) )the (?:start|beginning) of |(?<=\bafter )the end of /i, "")
    .replace(
      /(?:\b(in|since|before|after|from) )?\b(this|last) year$/i,
      (_, lead: string | undefined, which: string) => `${lead ?? "in"} ${/last/i.test(which) ? now - 1 : now}`,
    );
  for (const [verb, rest] of [["", words], ...cuts(words)] as [string, string][]) {
    const predicate = predicateOf(rest);
    if (!WHEN.test(predicate.value) || !predicate.marked) continue;
    const timely = /^(before|after|since|in|on|during|from|until|prior|earlier|later)\b/i.test(rest);
    if (!verb) return timely ? spoken(source.fields.filter(isTime), predicate) : undefined;
    const plain = HAPPENED.test(verb) ? source.fields.filter(isPlainTime) : [];
    const any = /^(dated|dating|happened|occurred)$/i.test(verb) ? source.fields.filter(isTime) : [];
    const found = spoken(firstOf(fieldsMeant(verb, source, isTime), plain, any), predicate);
    if (found) return found;
  }
  return undefined;
};

/** "more than 10 m deep", "over 300 mm in diameter", "5 or more floors", "100+ spaces" */
const measured: Reader = (words, source) => {
  for (const [first, rest] of cuts(words).toReversed()) {
    const predicate = predicateOf(first);
    const last = predicate.value.replace(/^.+ (and|to) /, "");
    if (numberFrom(last) === undefined && !amountFrom(last)) continue;
    if (/^an?$/i.test(last)) continue;
    const noun = rest.replace(/^(in|of|for|on) /i, "");
    const size = sizeNamed(noun.replace(/^long$/i, "length"), source);
    if (size && amountFrom(last)?.unit.kind === kindOf(size))
      return spoken([checkQuantity(`$${size}`, source)], { ...predicate, marked: true });
    // A count is named after what was counted.
    const counted = termsOf(noun).every((term) => termsOf(source.name).includes(term));
    const counts = counted ? madeFigures(source).filter(({ name }) => /count/i.test(name)) : [];
    const found = spoken(firstOf(fieldsMeant(noun, source, isNumeric), counts), { ...predicate, marked: true });
    if (found) return found;
  }
  return undefined;
};

/** "over 40% of homes are rented" */
const shared: Reader = (words, source) => {
  const [, amount, whole] = /^(.*\d) ?(?:%|per ?cent) of (.+)$/i.exec(words) ?? [];
  if (!amount || /\b(not|no|never)\b|n['’]t\b/i.test(whole!)) return undefined;
  const what = whole!.replaceAll(/\b(the|all|are|is|were|was|have|has|live|being) /gi, "");
  const shares = source.fields.filter((field) => isNumeric(field) && /%|pct|per_?cent/i.test(field.name));
  // The name often leaves out what it is a share of.
  const named = [what, what.replace(/^\S+ /, "")].map((said) => fieldsNamed(said, { ...source, fields: shares }));
  return spoken(firstOf(...named), { ...predicateOf(amount), marked: true });
};

/** "steeper than 15", "cheaper than 900" */
const graded: Reader = (words, source) => {
  const [, adjective] = /^(?:no )?((?:more |less )?\w+)(?: away)? than /i.exec(words) ?? [];
  const predicate = predicateOf(words);
  if (!adjective || !isOrdered(predicate)) return undefined;
  return spoken(fieldsGraded(adjective, source), { ...predicate, value: predicate.value.replace(/ away$/i, "") });
};

/** "worth over 300k", "inhabitants under 1000", "growth is negative" */
const named: Reader = (words, source) => {
  for (const [field, rest] of cuts(words).toReversed()) {
    const predicate = predicateOf(rest);
    if (!predicate.marked) continue;
    const fits = (one: FieldSummary) => !isOrdered(predicate) || one.type !== "text";
    const found = spoken(fieldsMeant(field, source, fits), predicate);
    if (found) return found;
  }
  return undefined;
};

/** "more than 10" after a count, and "over 300 mm" where a field is in millimetres. */
const unnamed: Reader = (words, source) => {
  if (/^(none|zero)$/i.test(words)) return spoken(madeFigures(source), test("=", "0"));
  const [, reach = ""] = /^within (.+)$/i.exec(words) ?? [];
  const distances = madeFigures(source).filter((field) => holdsAny(field, "distance"));
  if (amountFrom(reach)) return spoken(distances, test("<=", reach));
  if (/^(19|20)\d\d$/.test(words)) return spoken(source.fields.filter(isTime), bare(words));
  const predicate = predicateOf(words);
  if (!predicate.marked || /^(?!(more|less|fewer|greater|higher|lower) )\w+ than/i.test(words)) return undefined;
  const last = predicate.value.replace(/^.+ (and|to) /, "");
  const made = madeFigures(source);
  if (numberFrom(last) !== undefined) return spoken(made, predicate);
  if (!isOrdered(predicate)) return undefined;
  const unit = amountFrom(last)?.unit;
  if (!unit) {
    const [, said = ""] = /^[\d.,]+ ?(\D+)$/.exec(last) ?? [];
    const words = said.replace(/^(%|per ?cent)$/i, "pct percent").replace(/^(°|degrees?)$/i, "deg degrees");
    return spoken(
      source.fields.filter((field) => isNumeric(field) && termsOf(words).length <= 2 && holdsAny(field, words)),
      predicate,
    );
  }
  const same = source.fields.filter((field) => isNumeric(field) && unitEnding(field.name) === unit);
  const long = source.geometry === "line" && unit.kind === "length" && unit.size > 0.3;
  const ground = long && !same.some((field) => holdsAny(field, "length len")) ? [checkQuantity("$length", source)] : [];
  const fresh = made.filter(({ name }) => unitEnding(name)?.kind === unit.kind);
  return spoken(firstOf(fresh, [...same, ...ground]), predicate);
};

/** The fields that hold each of "a, b or c". Those that hold them to the letter come first. */
function holders(list: string, fields: readonly FieldSummary[]): FieldSummary[] {
  const holding = (has: (item: string, field: FieldSummary) => boolean) =>
    fields.filter((field) => has(list, field) || list.split(/,? or |, /i).every((item) => has(item, field)));
  return firstOf(
    holding((item, field) => heldValue(item, field) !== undefined),
    holding((item, field) => valuesMeant(item, field).length > 0),
    // One name of a list that the field lacks is asked about.
    /^\p{Lu}\S*(, \p{Lu}\S*)+$/u.test(list)
      ? fields.filter((field) => list.split(", ").some((item) => heldValue(item, field) !== undefined))
      : [],
  );
}

const bare = (value: string): Predicate => ({ operator: "=", negated: false, value, marked: false });

/** "made of cast iron", "in poor condition", "marked as broken", "oak, ash or beech" */
const valued: Reader = (said, source) => {
  const words = said.replace(/^either /i, "").replace(/^(private|public)ly[ -](?:owned|run)$/i, "$1");
  const plain = words.replace(LABEL, "");
  for (const value of [words, plain]) {
    const found = spoken(holders(value, source.fields), bare(value));
    if (found) return found;
  }
  const pairs = [
    ...cuts(words).toReversed(),
    ...cuts(plain).toReversed(),
    ...cuts(plain).map(([value, field]) => [field, value] as const),
  ].map(([field, value]) => ({ field, value, fields: fieldsMeant(field, source) }));
  for (const { field, value, fields } of pairs) {
    // In "A roads" and "made of steel", the other words may name no field.
    const idle =
      /^(made (of|from|by)|(run|built|\w+ed) by|belong(s|ing)? to|used (for|as)|zoned|type|kind)$/i.test(field) ||
      termsOf(field).every((term) => termsOf(source.name).includes(term));
    const named = !idle || fields.some(({ type }) => type === "text") ? fields : source.fields;
    const found = spoken(holders(value, named), bare(value));
    if (found) return found;
  }
  // The field is plain and the value is not known, so the value is what gets asked about.
  const verb = pairs.find(
    ({ field, fields }) => /^(called|named|zoned|\w+ (of|by|to))$/i.test(field) && fields.length > 0,
  );
  const numbered = pairs.find(({ value, fields }) => /^[\d.]+$/.test(value) && fields.length > 0);
  const pair = verb ?? numbered;
  return pair && spoken(pair.fields, bare(pair.value));
};

/** "lit" where a field says yes or no, and "inspected" where one says when. */
const flagged: Reader = (words, source) => {
  const [flag, ...others] = fieldsMeant(words.replace(LABEL, ""), source, isFlag);
  if (others.length > 0)
    throw new Problem(`"${words}" could be about ${flag!.name} or ${others[0]!.name}. Name the field.`);
  if (flag) return spoken([flag], test("=", flag.values?.filter((value) => YES.test(value)).join(" or ") || "true"));
  const done = /^\w+ed$|^(sold|built)$/i.test(words);
  const fits = (field: FieldSummary) => (done && isTime(field)) || (isNumeric(field) && /^(is|has)_/i.test(field.name));
  return spoken(fieldsMeant(words, source, fits), test("none", "", true));
};

/** A proper name such as "Lake Tahoe" can only be in a field whose values are too many to have been listed. */
const proper: Reader = (words, source) => {
  if (!/^\p{Lu}\p{Ll}[\p{L}'’-]*( \p{Lu}[\p{L}'’-]+){0,2}$/u.test(words)) return undefined;
  const open = source.fields.filter(({ type, values }) => type === "text" && !values);
  return open.some((field) => holdsAny(field, "name")) ? spoken(open, bare(words)) : undefined;
};

function read(said: string, source: Source, readers: readonly Reader[]): Spoken | undefined {
  const words = said.trim().replace(LEAD, "");
  const first = (text: string) =>
    readers.reduce<Spoken | undefined>((found, reader) => found ?? reader(text, source), undefined);
  const denied = NOT.test(words) ? words.replace(NOT, "").replaceAll(" nor ", " or ") : undefined;
  // "Not working" may be a value as it stands.
  const whole = denied ? readers.includes(valued) && spoken(holders(words, source.fields), bare(words)) : first(words);
  if (whole) return whole;
  const opposite = denied ?? /^(?:non[- ]|un(?=\w+ed$|lit$|sold$))(\w+)$/i.exec(words)?.[1];
  const found = opposite ? first(opposite) : undefined;
  if (!found) return undefined;
  const orEmpty = found.fields.every(isTime) && /\b(since|after) /i.test(words);
  return { ...found, orEmpty, predicate: { ...found.predicate, negated: !found.predicate.negated, marked: true } };
}

/** Wordings that would be misread as a field followed by a test. */
export const idiomOf = (words: string, source: Source): Spoken | undefined =>
  read(words, source, [within, aged, shared]);

/** A test in ordinary speech, which names its field loosely or not at all. */
export const spokenOf = (words: string, source: Source, afterAnother: boolean): Spoken | undefined =>
  read(words, source, [dated, graded, measured, named, valued, flagged, proper, ...(afterAnother ? [] : [unnamed])]);
