import { phrasePlanner } from "../assistant/phrases/phrase-planner.ts";
import type { Planner } from "../assistant/planner.ts";

const PLANNERS: Record<string, () => Planner | Promise<Planner>> = {
  phrases: () => phrasePlanner,
};

export async function plannerNamed(name: string): Promise<Planner> {
  if (!Object.hasOwn(PLANNERS, name))
    throw new Error(`There is no planner "${name}". Give --planner one of: ${Object.keys(PLANNERS).join(", ")}.`);
  return PLANNERS[name]!();
}
