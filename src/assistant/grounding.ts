import { numberFrom, statesNumber } from "../ops/args/numbers.ts";
import { termsOf } from "../ops/args/words.ts";
import { findOp } from "../ops/registry.ts";
import type { Catalog, Question, Step } from "../ops/scope.ts";
import type { Checked } from "../plan/check.ts";

/** A distance, number or file name that the user never gave is a question, not a default. */
export function inventedValue(
  steps: readonly Step[],
  checked: Checked,
  said: string,
  catalog: Catalog,
): Question | undefined {
  for (const [index, step] of steps.entries()) {
    for (const [name, arg] of Object.entries(findOp(step.op)!.args)) {
      if ((step[name] ?? undefined) === undefined || (arg.wasSaid?.(step[name], said) ?? true)) continue;
      return arg.question({ catalog, results: [], args: checked.steps[index]!.args, need() {}, caution() {} });
    }
  }
  return undefined;
}

/** Numbers and datasets that the user named and the plan leaves out. */
export function droppedWords(checked: Checked, said: string, catalog: Catalog): string[] {
  const planned = checked.steps.map((step) => step.sentence).join(" ");
  const numbers = (said.match(/(?<![\p{L}\d_.])\d+(?:[.,]\d+)*/gu) ?? []).filter((text) => {
    const number = numberFrom(text);
    return number !== undefined && !statesNumber(planned, number);
  });
  const terms = (text: string) => ` ${termsOf(text).join(" ")} `;
  const datasets = catalog.datasets.filter(
    ({ name }) => terms(said).includes(terms(name)) && !terms(planned).includes(terms(name)),
  );
  return [...new Set([...numbers, ...datasets.map(({ name }) => name)])].map(
    (words) => `You said "${words}", and the plan does not use it.`,
  );
}
