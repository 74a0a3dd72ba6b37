import { addMark, MARK, type MarkIndex, markWords } from "../assistant/small-model/marks.ts";
import type { Example } from "./compose.ts";
import { FILLERS } from "./corpus.ts";
import { MARK_OF_LIST } from "./fill.ts";
import type { Random } from "./random.ts";

/** What each filler's last word could name in some folder. */
const LEXICON: MarkIndex = new Map();
for (const [list, mark] of Object.entries(MARK_OF_LIST))
  for (const filler of FILLERS[list]!) addMark(LEXICON, filler.split(/[ /]/).at(-1)!, mark);

const BITS = Object.values(MARK);

/** Marks as a real folder would give them: some names are missed, and other words match by chance. */
export function noisyMarks({ words, names, steps }: Example, random: Random): number[] {
  if (random.chance(0.08)) return words.map(() => 0);
  const folder = names.flatMap(([text, mark]) => {
    const index: MarkIndex = new Map();
    // Users say "bus stops" of a layer that is called "stops".
    addMark(index, random.chance(0.25) ? text.split(" ").at(-1)! : text, mark);
    return random.chance(0.82) ? index : [];
  });
  const clutter = random.pick([0.02, 0.05, 0.1, 0.25, 0.6]);
  const possible = markWords(words, [LEXICON]);
  // Work that cannot be done is asked of real datasets too, and a fixed condition holds real names.
  const spans = steps.flatMap(({ args }) => [args.what, args.where, args.formula, args.weights].flat());
  return markWords(words, folder).map((known, place) => {
    const inSpan = spans.some((span) => span && "from" in span && span.from <= place && place <= span.to);
    const likely = BITS.filter((bit) => possible[place]! & bit);
    let mark = known;
    if (likely.length > 0 && random.chance(inSpan && !known ? 0.55 : clutter)) mark |= random.pick(likely);
    if (/^\p{L}{4,}$/u.test(words[place]!) && random.chance(clutter * (known ? 0.6 : 0.15)))
      mark |= random.chance(0.8) ? random.pick([MARK.field, MARK.value]) : random.pick(BITS);
    return mark;
  });
}

function misspelt(word: string, random: Random): string {
  const at = random.whole(1, word.length - 2);
  const [head, letter, next, tail] = [word.slice(0, at), word[at]!, word[at + 1]!, word.slice(at + 2)];
  return head + random.pick([next, next + letter, letter + letter + next, random.of("a|e|i|o|u") + next]) + tail;
}

/** Slips of typing, in some requests. A misspelt name has no mark. */
export function withSlips(words: readonly string[], marks: number[], random: Random): string[] {
  const rate = random.pick([0, 0, 0, 0, 0, 0.05, 0.1, 0.35]);
  return words.map((word, place) => {
    if (!/^\p{L}{4,}$/u.test(word) || !random.chance(rate)) return word;
    marks[place] = 0;
    return misspelt(word, random);
  });
}
