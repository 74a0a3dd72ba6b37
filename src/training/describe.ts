import { type KnownOp, type Manifest, MANIFEST_VERSION, signatureOf } from "../assistant/small-model/manifest.ts";
import { termsOf } from "../ops/args/words.ts";
import { findOp, OPS } from "../ops/registry.ts";
import type { Example } from "./compose.ts";
import { FILLERS } from "./corpus.ts";
import type { Wording } from "./wording.ts";

/** A term in the wordings of this many operations says nothing about any of them. */
const COMMON_FROM = 6;

function knownOp(name: string, examples: readonly Example[], wordings: readonly Wording[]): KnownOp {
  const op = findOp(name);
  const steps = examples.flatMap((example) => example.steps.filter((step) => step.op === name));
  const args = (op ? Object.keys(op.args) : ["what"]).flatMap((arg) => {
    const values = steps.map((step) => step.args[arg] ?? []);
    const pieces = values.flat();
    const known = {
      name: arg,
      words: [...new Set(pieces.flatMap((piece) => ("word" in piece ? piece.word : [])))].toSorted(),
      spans: pieces.some((piece) => "from" in piece),
      references: pieces.some((piece) => "back" in piece),
      several: values.some((value) => value.length > 1),
    };
    return pieces.length > 0 ? known : [];
  });
  const terms = wordings
    .filter((wording) => wording.steps.some((step) => step.op === name))
    .flatMap(({ parts }) => parts.flatMap((part) => (typeof part === "string" ? termsOf(part) : [])));
  return { signature: op ? signatureOf(op) : "", args, terms: op ? [...new Set(terms)].toSorted() : [] };
}

/** What a model that is trained on these examples knows. */
export function manifestOf(base: string, examples: readonly Example[], wordings: readonly Wording[]): Manifest {
  const used = new Set(examples.flatMap(({ steps }) => steps.map(({ op }) => op)));
  const names = ["decline", ...OPS.map(({ name }) => name)].filter((name) => used.has(name));
  const ops = Object.fromEntries(names.map((name) => [name, knownOp(name, examples, wordings)]));
  const counts = new Map<string, number>();
  for (const term of Object.values(ops).flatMap(({ terms }) => terms)) counts.set(term, (counts.get(term) ?? 0) + 1);
  const courtesy = ["prefix", "suffix", "connector"].flatMap((list) => termsOf(FILLERS[list]!.join(" ")));
  const common = new Set([...courtesy, ...[...counts].flatMap(([term, count]) => (count >= COMMON_FROM ? term : []))]);
  for (const op of Object.values(ops)) op.terms = op.terms.filter((term) => !common.has(term));
  return { version: MANIFEST_VERSION, base, ops, commonTerms: [...common].toSorted() };
}
