import { findOp } from "../ops/registry.ts";

/** Words that fill an argument, or that only stand in the sentence if there is no `arg`. */
export interface Slot {
  step: number;
  arg?: string;
  /** Which list of fillers, if not the argument's usual one. */
  list?: string;
  form?: "plural" | "singular";
  fixed?: string;
}

export interface WordingStep {
  op: string;
  /** For each argument, its pieces as written: "*" for a slot, a reference or a word. */
  args: Record<string, string[]>;
}

/** One line of a wordings file. docs/wordings.md has the notation. */
export interface Wording {
  line: string;
  noun: boolean;
  steps: WordingStep[];
  parts: (string | Slot)[];
}

export const isReference = (piece: string): boolean => /^\$\d*$/.test(piece);

function slotFrom(text: string): Slot {
  const found = /^\{(?:(\d)\.)?(\w+)?(?::(\w+))?([~!])?(?:=(.+))?\}$/.exec(text);
  if (!found || !(found[2] ?? found[3])) throw new Error(`${text} is not a slot`);
  const [, step = "1", arg, list, form, fixed] = found;
  return { step: Number(step) - 1, arg, list, fixed, form: form ? (form === "~" ? "plural" : "singular") : undefined };
}

function stepFrom(text: string, index: number, slots: readonly Slot[]): WordingStep {
  const [op = "", ...settings] = text.trim().split(/\s+/);
  const declared = op === "decline" ? {} : findOp(op)?.args;
  if (!declared) throw new Error(`there is no operation ${op}`);
  const args: WordingStep["args"] = {};
  for (const setting of settings) {
    const [, name, value] = /^(\w+)=(.+)$/.exec(setting) ?? [];
    if (!name) throw new Error(`${setting} sets nothing`);
    args[name] = value!.split("+");
  }
  const own = slots.flatMap(({ step, arg }) => (step === index && arg ? arg : []));
  for (const name of new Set(own)) args[name] ??= own.filter((arg) => arg === name).map(() => "*");
  for (const [name, pieces] of Object.entries(args)) {
    if (!Object.hasOwn(declared, name)) throw new Error(`${op} has no argument ${name}`);
    if (pieces.filter((piece) => piece === "*").length !== own.filter((arg) => arg === name).length)
      throw new Error(`${name} of ${op} needs one * for each of its slots`);
    const refs = pieces.filter(isReference);
    if (refs.length > 0 && !("sources" in declared[name]!)) throw new Error(`${name} of ${op} is no dataset`);
    if (refs.some((ref) => Number(ref.slice(1)) > index)) throw new Error(`${op} refers to a later step`);
  }
  const [first] = Object.keys(declared);
  const usesLast = Object.values(args).flat().includes(`$${index}`);
  if (index > 0 && first && "sources" in declared[first]! && !usesLast) args[first] ??= [`$${index}`];
  return { op, args };
}

export function parseWording(line: string): Wording {
  const [sketch = "", text, ...more] = line.replace(/^@ /, "").split(" :: ");
  if (!text || more.length > 0) throw new Error("a line needs one ' :: '");
  const parts = text
    .split(/(\{[^}]*\})/)
    .filter((part) => part.trim())
    .map((part) => (part.startsWith("{") ? slotFrom(part) : part));
  const slots = parts.filter((part) => typeof part !== "string");
  const steps = sketch.split(" ; ").map((step, index) => stepFrom(step, index, slots));
  if (slots.some(({ step }) => step >= steps.length)) throw new Error("a slot names a step that is not there");
  return { line, noun: line.startsWith("@ "), steps, parts };
}

export const linesOf = (text: string): string[] =>
  text.split(/\r?\n/).flatMap((line) => (/^\s*(#|$)/.test(line) ? [] : line.trim()));
