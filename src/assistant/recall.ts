import { stepRef } from "../ops/args/sources.ts";
import type { Step } from "../ops/scope.ts";
import type { CheckedStep } from "../plan/check.ts";

/** A step with other references in place of those to earlier steps. */
export function renumbered(step: Step, refOf: (ref: string) => string): Step {
  return JSON.parse(JSON.stringify(step).replaceAll(/\$step\d+/g, refOf)) as Step;
}

/**
 * A question throws its intermediates away. These are the steps that make again the one that it was about, so that
 * "select them" after "how many wells are dry?" means the dry wells and not all of them.
 */
export function stepsToRecall(steps: readonly Step[], checked: readonly CheckedStep[]): Step[] | undefined {
  const last = checked.findLast((step) => step.sources.length > 0)!;
  const needed = new Set([(last.result ?? last.sources[0]!).ref]);
  for (const { result, sources } of checked.toReversed()) {
    if (result && needed.has(result.ref)) for (const { ref } of sources) needed.add(ref);
  }
  const kept = steps.map((_, index) => stepRef(index)).filter((ref) => needed.has(ref));
  if (kept.length === 0) return undefined;
  return steps.flatMap((step, index) =>
    needed.has(stepRef(index)) ? renumbered(step, (ref) => stepRef(kept.indexOf(ref))) : [],
  );
}
