import { type BindScope, Problem, type Source } from "../scope.ts";
import { highOf, lowOf, NO_DATA, type Rule } from "./class-rule.ts";
import { takeLimitsIn } from "./surface.ts";

const NUMBER = String.raw`-?(?:\d+(?:\.\d+)?|\.\d+)`;
const UNITS = /(?<=\d) ?(?:°|%|(?:degrees?|deg|percent|m|met(?:er|re)s?|ft|feet)\b)/g;
const ARROW = "=>|->|→|=|:|\\b(?:becomes?|is|are|as|into|to|gets?)\\b";
const TARGET = new RegExp(
  `^(.+?)(?: ?(?:${ARROW}) ?| (?=class|[a-z]+$|(?:very|by) [a-z]+$))(?:(?:class|value) )?(${NUMBER}|no[ -]?data|(?:very |by )?[a-z]+)$`,
);

/** The ways to word a range, with the limits that their numbers give. */
const RANGES: [string, ...(keyof Rule)[]][] = [
  ["#", "is"],
  ["(?:from |between )?# ?(?:-|to|and|through|thru|\\.\\.) ?#", "from", "to"],
  ["# to (?:under|below) #", "from", "below"],
  ["(?:over|above) # (?:up )?to #", "above", "to"],
  ["(?:over|above) # to (?:under|below) #", "above", "below"],
  ["(?:below|under|less than|lower than|<) ?#", "below"],
  ["(?:above|over|more than|greater than|higher than|>) ?#", "above"],
  ["(?:up to|at most|<=|≤) ?#|# (?:or|and) (?:less|below|under|lower)", "to"],
  ["(?:from|at least|>=|≥) ?#|#\\+|# (?:or|and) (?:more|above|over|up|higher)", "from"],
];

function rangeFrom(words: string): Omit<Rule, "becomes"> | undefined {
  for (const [pattern, ...keys] of RANGES) {
    const found = new RegExp(`^(?:values? )?(?:${pattern.replaceAll("#", `(${NUMBER})`)})$`).exec(words);
    const numbers = found?.slice(1).filter(Boolean);
    if (numbers) return Object.fromEntries(keys.map((key, index) => [key, Number(numbers[index])]));
  }
  return undefined;
}

const OPPOSITE: Record<string, string> = { above: "up to", over: "up to", below: "at least", under: "at least" };

/** Rules in ordinary speech, in the wording that the rest of this file reads. */
function plainRules(words: string): string {
  const text = words
    .replace(
      /^(?:with )?(?:breaks?|cut-?offs?|thresholds?|splits?):? (?:(?:at|of) )?|^(?:above and below|below and above) /,
      "",
    )
    .replaceAll(/\b(?:anything|everything|cells) (?=above|over|below|under|from|between|more|less)/g, "")
    .replaceAll(/\bnegatives?(?: values)?\b/g, "below 0")
    .replaceAll(/\bpositives?(?: values)?\b/g, "above 0")
    .replaceAll(new RegExp(`(${NUMBER}):(${NUMBER}):(${NUMBER})`, "g"), "$1 to $2 = $3")
    .replace(/^(\S+) (?:if|where) ((?:above|over|below|under) [^\s,]+)/, "$2 = $1");
  const [, side, limit, target, other] =
    /^(above|over|below|under) (\S+) (?:(?:=|becomes|is|as|to) )?([^\s,]+),? (?:and )?(?:otherwise|else|the rest|everything else) (?:(?:=|becomes|is|as|to) )?(\S+)$/.exec(
      text,
    ) ?? [];
  return side ? `${OPPOSITE[side]} ${limit} = ${other}, ${side} ${limit} = ${target}` : text;
}

function partsOf(words: string): string[] {
  let text = plainRules(words.toLowerCase().replaceAll(UNITS, ""))
    .replaceAll(/[–−]/g, "-")
    .replaceAll(/[[\]"]/g, "");
  // In "100,200,300" the commas part a list, and in "1,000, 2,500" they cannot.
  if (/, |;| and |,0\d\d/.test(text)) text = text.replaceAll(/(?<=(?<![\d.=])\d{1,3}),(?=\d{3}(?![\d.]|-\d+=))/g, "");
  return text
    .split(
      /\s*[,;]\s*(?:and )?|(?<!between \S+) and (?!(?:more|above|over|up|higher|less|below|under|lower)(?! (?:than |to )?-?[\d.]))/,
    )
    .map((part) => part.trim())
    .filter(Boolean);
}

export function rulesFrom(words: string, scope: BindScope): Rule[] | number[] {
  const unread = new Problem(
    `I could not read "${words}" as classes. Give breaks, as "100, 200", or rules, as "0-5 = 1, over 5 = 2".`,
  );
  const parts = partsOf(words);
  const bare = parts.map(rangeFrom);
  const unit = words.match(UNITS)?.[0];
  if (unit) takeLimitsIn(unit.trim(), scope.args.input as Source, scope);
  if (bare.every((range) => range?.is !== undefined)) return bare.map((range) => range!.is!);
  // "1 to 5" is a range only among ranges that follow on from each other. Elsewhere it turns 1 into 5.
  const numbered = bare.map((range, index) => ({ ...range, becomes: index + 1 }));
  const vague = parts.every((part) => new RegExp(`^${NUMBER} to ${NUMBER}$`).test(part));
  const inSequence = numbered.every(
    (rule, i) => lowOf(rule) < highOf(rule) && (i === 0 || lowOf(rule) === highOf(numbered[i - 1]!)),
  );
  if (bare.every(Boolean) && (!vague || (inSequence && parts.length > 1))) return numbered;
  if (
    vague &&
    parts.length > 1 &&
    numbered.every((rule, i) => lowOf(rule) < highOf(rule) && (i === 0 || lowOf(rule) > highOf(numbered[i - 1]!)))
  ) {
    throw new Problem(
      `"${words}" could be ranges or new values. Write "1-5" for a range, and "1 = 5" for a new value.`,
    );
  }
  const rules: Rule[] = [];
  const labels: string[] = [];
  let waiting: number[] = [];
  let numeric = false;
  for (const [index, part] of parts.entries()) {
    // "41, 42 and 43 become 1"
    if (bare[index]?.is !== undefined) {
      waiting.push(bare[index].is);
      continue;
    }
    const [, left = "", target = ""] = TARGET.exec(part) ?? [];
    const range = rangeFrom(left.trim());
    if (!range || (waiting.length > 0 && range.is === undefined)) throw unread;
    const empty = /^(no[ -]?data|null|nothing|empty|nan)$/.test(target);
    const named = !empty && Number.isNaN(Number(target));
    if (named && !labels.includes(target)) labels.push(target);
    const becomes = empty ? NO_DATA : named ? labels.indexOf(target) + 1 : Number(target);
    rules.push(...waiting.map((is) => ({ is, becomes }) as Rule), { ...range, becomes });
    numeric ||= !named && !empty;
    waiting = [];
  }
  if (waiting.length > 0 || labels.length === 1 || (labels.length > 0 && numeric)) throw unread;
  if (labels.length > 0)
    scope.guess(`Cells hold numbers, so ${labels.map((label, i) => `${label} is ${i + 1}`).join(", ")}.`, 0);
  return rules;
}
