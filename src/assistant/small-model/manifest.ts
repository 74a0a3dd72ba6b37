import type { Op } from "../../ops/define.ts";
import { OPS } from "../../ops/registry.ts";

export const MANIFEST_VERSION = 1;

/** What the wordings have shown that an argument can hold. */
export interface KnownArg {
  name: string;
  /** Its choices, and other words that the model may write. */
  words: string[];
  spans: boolean;
  references: boolean;
  several: boolean;
}

export interface KnownOp {
  signature: string;
  args: KnownArg[];
  /** The terms that its wordings use outside their arguments. */
  terms: string[];
}

/** Kept beside the weights: all that the model's numbers stand for. */
export interface Manifest {
  version: typeof MANIFEST_VERSION;
  base: string;
  ops: Record<string, KnownOp>;
  /** Terms of courtesy, and those that many operations' wordings share. */
  commonTerms: string[];
}

export const signatureOf = ({ args }: Op): string =>
  Object.entries(args)
    .map(([name, { optional }]) => (optional ? `${name}?` : name))
    .join(" ");

/** The operations that were added or changed after the training. They work by phrase and form. */
export const untrainedOps = ({ ops }: Manifest): string[] =>
  OPS.flatMap((op) => (ops[op.name]?.signature === signatureOf(op) ? [] : op.name));
