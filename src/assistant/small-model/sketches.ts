import { findOp } from "../../ops/registry.ts";
import type { Sketch } from "../draft.ts";
import type { Piece, PointedStep } from "./walk.ts";
import type { Word } from "./words.ts";

/** Arguments whose pieces make one expression. Those of the others are a list. */
const EXPRESSIONS = new Set(["formula", "where", "crs"]);
const SIZE = /^(\$(area|length|perimeter)|size)$/;

/** "mean", "depth", "max", "width" as "mean depth, max width". */
function joined(name: string, pieces: readonly Piece[], texts: readonly string[]): string {
  return texts.reduce((whole, text, index) => {
    const [before, piece] = [pieces[index - 1]!, pieces[index]!];
    const completes = "word" in before && !SIZE.test(before.word) && (!("word" in piece) || SIZE.test(piece.word));
    return `${whole}${completes || EXPRESSIONS.has(name) ? " " : ", "}${text}`;
  });
}

/** A step in the user's words. `earlier` has the references that each step before it made. */
export function sketchOf(
  { op, args }: PointedStep,
  text: string,
  words: readonly Word[],
  earlier: readonly (readonly string[])[],
): Sketch {
  const declared = findOp(op)?.args;
  const textOf = (piece: Piece, name: string): string => {
    if ("from" in piece) return text.slice(words[piece.from]!.start, words[piece.to]!.end);
    if ("word" in piece)
      return /_(of|as)$/.test(piece.word) || name === "statistics" ? piece.word.replaceAll("_", " ") : piece.word;
    return piece.back === 1 ? "that" : earlier.at(-piece.back)?.join(" and ") || "?";
  };
  const sketch: Required<Sketch> = { op, words: {}, parts: {} };
  for (const [name, pieces] of Object.entries(args).filter(([key]) => !declared || key in declared)) {
    const texts = pieces.map((piece) => textOf(piece, name));
    sketch.words[name] = joined(name, pieces, texts).replaceAll("distinct ", "distinct count ");
    sketch.parts[name] = texts.filter((_, index) => "from" in pieces[index]!);
  }
  return sketch;
}
