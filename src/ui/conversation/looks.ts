import { findOp } from "../../ops/registry.ts";
import type { Source } from "../../ops/scope.ts";
import type { CheckedStep } from "../../plan/check.ts";

/** One step behind an answer, in the user's terms. */
export interface Look {
  sentence: string;
  /** It changed what is on the screen, and told nothing of the data. */
  viewOnly: boolean;
  layers: { name: string; filter?: string }[];
}

export function looksOf(steps: readonly CheckedStep[]): Look[] {
  /** The dataset or result that a source's rows were picked from. */
  const wholeOf = (source: Source): Source => {
    const maker = steps.find(({ result }) => result?.ref === source.ref);
    return maker && "picks" in findOp(maker.op)! ? wholeOf(maker.sources[0]!) : source;
  };
  const nameOf = (source: Source) => {
    const { dataset, origin, label, ref } = wholeOf(source);
    const number = steps.findIndex(({ result }) => result?.ref === ref) + 1;
    return dataset?.id ?? (origin ? `${origin.id}, after step ${number}` : label);
  };
  const reworded = (sentence: string) =>
    sentence.replaceAll(/the result of step (\d+)/g, (label, number: string) => {
      const result = steps[+number - 1]?.result;
      const dataset = result && wholeOf(result).dataset;
      if (!dataset || sentence.includes(dataset.id)) return label;
      return result.picked ? `the filtered ${dataset.id}` : dataset.id;
    });
  return steps.map(({ op: name, args, sentence, sources }) => {
    const op = findOp(name)!;
    const layers = sources.map((source, index) => {
      const filters = [source.picked, index === 0 && op.picks?.(args)].filter(Boolean);
      return { name: nameOf(source), filter: filters.join("; ") || undefined };
    });
    return { sentence: reworded(sentence), viewOnly: op.effect === "view", layers };
  });
}

export function sayLooks(looks: readonly Look[]): string {
  const count = looks.filter((look) => !look.viewOnly).length;
  return count === 0 ? "Changed only the view" : `Looked at the data ${count === 1 ? "once" : `${count} times`}`;
}
