import type { Piece, PointedStep } from "./walk.ts";
import type { Word } from "./words.ts";

const MORE = "(?:more|further|farther|greater|higher|bigger|larger|deeper|steeper)";
const LESS = "(?:less|closer|nearer|lower|smaller|shallower)";
const AT_MOST = new RegExp(`(?:\\b(?:no|not) ${MORE}(?: away)? than|\\bat most|\\bup to)$`);
const AT_LEAST = new RegExp(`(?:\\b(?:no|not) ${LESS} than|\\bat least)$`);
const ABOVE = new RegExp(`\\b(?:${MORE}(?: away)? than|over|above|beyond|exceeds?|exceeding)$`);
const BELOW = new RegExp(`\\b(?:${LESS} than|under|below|within)$`);
/** Any of these may turn a comparison round, which takes more than a rule to follow. */
const TURNS =
  /\b(no|not|none|never|nowhere|nothing|without|t|outside|except|unless|remove|drop|delete|exclude|discard|rid|throw|leave|lose|lack\w*|out|away with|hide)\b/;

/** The comparison that the words just before a place spell out, if nothing else in the request could reverse it. */
function comparisonAt(place: number, words: readonly Word[]): string | undefined {
  const textOf = (some: readonly Word[]) => some.map(({ text }) => text.toLowerCase()).join(" ");
  const before = textOf(words.slice(0, place));
  const [sign, cue] =
    Object.entries({ "<=": AT_MOST, ">=": AT_LEAST, ">": ABOVE, "<": BELOW }).find(([, pattern]) =>
      pattern.test(before),
    ) ?? [];
  const rest = `${before.replace(cue ?? "", "")} ${textOf(words.slice(place))}`.replaceAll(
    /\b(pull|pick|find|work) out\b/g,
    "",
  );
  return TURNS.test(rest) ? undefined : sign;
}

/** The steps with "near" or "over" put right where the user plainly said the opposite. Such a plan would look fine. */
export function corrected(steps: readonly PointedStep[], words: readonly Word[]): PointedStep[] {
  const signAt = (piece?: Piece) => (piece && "from" in piece ? comparisonAt(piece.from, words) : undefined);
  const wordOf = (piece?: Piece) => (piece && "word" in piece ? piece.word : "");
  return steps.map(({ op, args: given }) => {
    const args = { ...given };
    const side = /^(near|far)$/.test(wordOf(args.relation?.[0])) && signAt(args.distance?.[0]);
    if (side) args.relation = [{ word: side.startsWith(">") ? "far" : "near" }];
    for (const name of ["formula", "where"].filter((one) => args[one])) {
      args[name] = args[name]!.map((piece, index, pieces) => {
        const said = /^[<>]/.test(wordOf(piece)) && signAt(pieces[index + 1]);
        return said ? { word: said } : piece;
      });
    }
    return { op, args };
  });
}
