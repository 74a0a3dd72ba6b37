import { messageOf } from "../engine/failure.ts";
import { phrasePlanner } from "./phrases/phrase-planner.ts";
import type { Planner } from "./planner.ts";

/** The phrases, and Mapsay's own model for what they do not follow. If that fails, the phrases have the last word. */
export function builtInPlanner(smallModel?: () => Promise<Planner>): Planner {
  return {
    label: phrasePlanner.label,
    exact: true,
    async plan(request) {
      const phrased = await phrasePlanner.plan(request);
      if (!phrased.lost || !smallModel) return phrased;
      try {
        const model = await smallModel();
        return { ...(await model.plan(request)), by: model.label };
      } catch (error) {
        console.error(`The planning model failed: ${messageOf(error)}`);
        if (!("decline" in phrased.plan)) return phrased;
        const decline = `${phrased.plan.decline} The built-in model is not working, so only set phrases are understood.`;
        return { ...phrased, plan: { decline } };
      }
    },
  };
}
