import { findOp } from "../../ops/registry.ts";
import type { Draft } from "../draft.ts";
import type { Clause } from "./clauses.ts";

/** How a clause wants its result: told, selected or shown, and not saved. Each is the operation that does it. */
export type Mood = "query" | "select" | "show" | undefined;

const ASKING = new Set(["which", "what", "what's", "whats", "how", "list", "name", "identify", "are", "tell"]);
/** As in "top 3 wards by area?" */
const BARE_QUESTION = /^(the )?(top|bottom|\d+) [^,.;]*\?$/i;

/** The operations' own phrases say what is worked out. The first word says what becomes of it. */
export function moodOf({ literals }: Clause, { state }: Draft, text: string): Mood {
  const [first = ""] = literals;
  const op = findOp(state.steps.at(-1)?.op ?? "");
  const result = state.results.at(-1);
  if (!op || !result || result.unsaved) return undefined;
  if (first === "select") return result.picked ? "select" : undefined;
  if (/^show (me )?(only|just)\b/.test(literals.join(" ")))
    return result.picked && result.geometry ? "show" : undefined;
  return (ASKING.has(first) || BARE_QUESTION.test(text)) && op.askable ? "query" : undefined;
}

/** Whether a clause only narrows what the one before it found, as "and not in the marsh" does. */
export const narrows = ({ kind, op, words }: Clause): boolean =>
  kind === "step" && !words.input && "picks" in findOp(op)!;

export const withMood = (draft: Draft, mood: Mood): Draft => (mood ? draft.with({ op: mood, words: {} }) : draft);
