import { builtInPlanner } from "../assistant/built-in.ts";
import { phrasePlanner } from "../assistant/phrases/phrase-planner.ts";
import type { Planner } from "../assistant/planner.ts";
import { smallModelPlanner } from "../assistant/small-model/planner.ts";
import { nodeGuesser } from "../testing/node-guesser.ts";

const PLANNERS: Record<string, () => Planner | Promise<Planner>> = {
  phrases: () => phrasePlanner,
  model: async () => smallModelPlanner(await nodeGuesser()),
  unmarked: async () => smallModelPlanner(await nodeGuesser(), { marking: false }),
  async both() {
    const model = smallModelPlanner(await nodeGuesser());
    return { ...builtInPlanner(() => Promise.resolve(model)), label: "Phrases and model" };
  },
};

export async function plannerNamed(name: string): Promise<Planner> {
  if (!Object.hasOwn(PLANNERS, name))
    throw new Error(`There is no planner "${name}". Give --planner one of: ${Object.keys(PLANNERS).join(", ")}.`);
  return PLANNERS[name]!();
}
