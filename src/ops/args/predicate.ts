import type { Comparison } from "./condition.ts";

export type Operator = Comparison | "between" | "like" | "none";

const MORE =
  "(?:greater|more(?: recent| expensive)?|higher|larger|bigger|longer|taller|wider|deeper|later|newer|thicker|heavier|steeper|faster|hotter|warmer|wetter|f[ua]rther(?: away)?|dearer|pricier|busier|denser)";
const LESS =
  "(?:less(?: expensive)?|fewer|lower|smaller|shorter|narrower|shallower|earlier|thinner|lighter|flatter|gentler|slower|colder|cooler|drier|closer|nearer|cheaper|quieter)";

/** Longer wordings come first, so that "no more than" is not read as "more than". */
const OPERATORS = (
  [
    ["<=", `<=|≤|no ${MORE} than|at most|up to|${LESS} than or equal to|at or below|on or before|until|lte`],
    [">=", `>=|≥|no ${LESS} than|at least|${MORE} than or equal to|at or above|on or after|since|gte`],
    ["!=", "!=|<>|≠|other than|anything but|differ(?:s|ent) from"],
    ["<", `<|${LESS} than|below|under|before|prior to|inferior to|lt(?= \\d)`],
    [">", `>|${MORE} than|above|over|exceed(?:s|ing)?|after|in excess of|superior to|(?:beyond|tops|gt)(?= \\d)`],
    ["between", "between|from(?= .+ (?:to|until) )"],
    ["contains", "contain(?:s|ing)?|includ(?:es?|ing)|mentions?"],
    ["starts with", "(?:start|begin)(?:s|n?ing)? with"],
    ["ends with", "end(?:s|ing)? (?:with|in)"],
    ["empty", "(?:empty|null|missing|blank|has no value)$"],
    [
      "=",
      "==?|equal(?:s| to)?|the same as|exactly|one of|either|in|on|during|set to|says|(?:marked|listed|recorded) as|from(?= \\d{4}$)",
    ],
  ] satisfies [Operator, string][]
).map(([operator, ways]) => [operator, new RegExp(`^(?:${ways})(?!(?<=\\p{L})\\p{L})\\s*`, "iu")] as const);

const VERB =
  /^(?:(?:that |which )?(?:is|are|was|were|of|(?:falls?|goes|go|rises?)(?= (?:below|above|over|under)))\b\s*)?/i;
const NEGATION = /^(?:(?:does|do) not|(?:is|are|was|does|do)n['’]t|not|neither)\b\s*/i;
const OPEN_END =
  /^(?:from )?(.+?)(?: (?:or|and) (more|above|over|higher|greater|later|up|upwards|less|fewer|below|under|lower|earlier)| onwards?|(?<=^[\d,.]+)\+)$/i;

export interface Predicate {
  operator: Operator;
  negated: boolean;
  value: string;
  /** Whether any word marked it as a comparison. */
  marked: boolean;
}

/** Reads "is not over 5" and the like: all of a test but its field. */
export function predicateOf(words: string): Predicate {
  let rest = words.trim().replace(VERB, "");
  const negated = NEGATION.test(rest);
  rest = rest.replace(NEGATION, "");
  const test = (operator: Operator, value: string): Predicate => ({ operator, negated, value, marked: true });
  const [, bound, side = ""] = OPEN_END.exec(rest) ?? [];
  if (bound) return test(/^(le|f|b|un|lo|e)/i.test(side) ? "<=" : ">=", bound);
  const [, like] = /^i?like (["'].*|.*%.*)$/i.exec(rest) ?? [];
  if (like) return test("like", like);
  const [, decade] = /^(?:in|during|from) the (\d{3})0['’]?s$/i.exec(rest) ?? [];
  if (decade) return test("between", `${decade}0 and ${decade}9`);
  if (/^filled in$/i.test(rest)) return { ...test("empty", ""), negated: !negated };
  for (const [operator, pattern] of OPERATORS) {
    const found = pattern.exec(rest);
    if (found) return test(operator, rest.slice(found[0].length));
  }
  return { operator: "=", negated, value: rest, marked: rest !== words.trim() };
}
