import { counted, listed } from "../../engine/wording.ts";
import { Problem } from "../scope.ts";
import { FUNCTIONS, SPECIAL } from "./functions.ts";
import type { Token } from "./tokens.ts";

/** `mention` counts the rasters in the order of writing. NaN is no data. */
export type Term = { number: number } | { mention: number } | { call: string; of: Term[] };

const COMPARISONS = ["<", "<=", ">", ">=", "=", "!="];
const OTHER_NAMES = new Map(Object.entries({ con: "if", where: "if", average: "mean", avg: "mean" }));

const givenBy = (call: string) => (FUNCTIONS.get(call) ?? SPECIAL.get(call))?.gives;

export const isCondition = (term: Term): boolean => "call" in term && givenBy(term.call) === "condition";

/** Whether a term can give only codes, given which rasters hold them. */
export function givesCodes(term: Term, holdsCodes: (mention: number) => boolean): boolean {
  if ("number" in term) return Number.isInteger(term.number) || Number.isNaN(term.number);
  if ("mention" in term) return holdsCodes(term.mention);
  const values = term.call === "if" ? term.of.slice(1) : term.of;
  return (
    isCondition(term) || (givenBy(term.call) === "codes" && values.every((value) => givesCodes(value, holdsCodes)))
  );
}

function called(said: string, of: Term[]): Term {
  const call = OTHER_NAMES.get(said) ?? said;
  const known = FUNCTIONS.get(call) ?? SPECIAL.get(call);
  if (!known) {
    const names = [...FUNCTIONS.keys(), ...SPECIAL.keys()].filter((name) => /^(?!and|or|not)\w/.test(name));
    throw new Problem(`There is no function ${said} for rasters. There are ${listed(names, "and", Infinity)}.`);
  }
  const [least, most] = known.takes;
  if (of.length < least || of.length > most) {
    const more = most === least ? "" : most === Infinity ? " or more" : ` or ${most}`;
    throw new Problem(`${said} takes ${counted(least, "value")}${more}, and works cell by cell.`);
  }
  // "slope and aspect" names two things, and is no formula.
  if (["and", "or", "not"].includes(call) && !of.every(isCondition)) {
    throw new Problem(`"${call}" needs whole conditions, as in a.tif > 0 and a.tif < 5.`);
  }
  const empty = of.findIndex((term) => "number" in term && Number.isNaN(term.number));
  if (empty >= 0 && COMPARISONS.includes(call)) throw new Problem("To test for no data, write isnull(a.tif).");
  return { call, of };
}

export function parse(tokens: readonly Token[]): Term {
  let [at, mentions] = [0, 0];
  const take = (...signs: string[]): string | undefined => {
    const token = tokens[at];
    if (token?.kind !== "sign" || !signs.includes(token.value)) return undefined;
    at++;
    return token.value;
  };
  const unread = () =>
    new Problem("The formula lacks a value, a sign or a bracket. Write it like (a.tif - b.tif) * 2.");
  const closed = <Inside>(inside: Inside): Inside => {
    if (!take(")")) throw unread();
    return inside;
  };
  const chain = (signs: string[], next: () => Term): Term => {
    let term = next();
    for (let sign; (sign = take(...signs));) term = called(sign, [term, next()]);
    return term;
  };
  const value = (): Term => {
    if (take("(")) return closed(either());
    if (take("nodata")) return { number: NaN };
    const token = tokens[at++];
    if (token?.kind === "raster") return { mention: mentions++ };
    if (token?.kind === "number" && Number.isFinite(Number(token.value))) return { number: Number(token.value) };
    if (token?.kind !== "function") throw unread();
    at++;
    const of = [either()];
    while (take(",")) of.push(either());
    return called(token.value, closed(of));
  };
  const signed = (): Term => {
    if (take("-")) {
      const term = signed();
      return "number" in term ? { number: -term.number } : called("-", [{ number: 0 }, term]);
    }
    const base = value();
    return take("^") ? called("^", [base, signed()]) : base;
  };
  const total = () => chain(["+", "-"], () => chain(["*", "/", "%"], signed));
  const comparison = (): Term => {
    if (take("not")) return called("not", [comparison()]);
    let left = total();
    let result: Term | undefined;
    // 5 < a < 10 means both, as in mathematics.
    for (let sign; (sign = take(...COMPARISONS));) {
      const test = called(sign, [left, (left = total())]);
      result = result ? called("and", [result, test]) : test;
    }
    return result ?? left;
  };
  const either = (): Term => chain(["or"], () => chain(["and"], comparison));
  const term = either();
  if (at < tokens.length) throw unread();
  return term;
}
