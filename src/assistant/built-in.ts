import { messageOf } from "../engine/failure.ts";
import { phrasePlanner } from "./phrases/phrase-planner.ts";
import type { Planner } from "./planner.ts";
import { refusalOf } from "./small-model/beyond.ts";

const stopped = (signal: AbortSignal): Promise<never> =>
  new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason as Error), { once: true }));

/** The phrases, and Mapsay's own model for what they do not follow. If that fails, the phrases have the last word. */
export function builtInPlanner(smallModel?: () => Promise<Planner>): Planner {
  return {
    label: phrasePlanner.label,
    exact: true,
    async plan(request) {
      const phrased = await phrasePlanner.plan(request);
      // Where the phrases are torn over some words, the rest of the request may settle them.
      const torn = "ask" in phrased.plan && /^Which (dataset )?do you mean/.test(phrased.plan.ask);
      if (!(phrased.lost || torn) || !smallModel) return phrased;
      // A signal that has already fired tells no listener.
      request.signal.throwIfAborted();
      try {
        const model = await Promise.race([smallModel(), stopped(request.signal)]);
        const proposal = { ...(await model.plan(request)), by: model.label };
        const isBeyond = "decline" in proposal.plan && proposal.plan.beyond;
        return phrased.lost || isBeyond || "steps" in proposal.plan ? proposal : phrased;
      } catch (error) {
        request.signal.throwIfAborted();
        console.error(`The planning model failed: ${messageOf(error)}`);
        const refusal = refusalOf(request.text, request.catalog);
        if (refusal) return refusal;
        if (!("decline" in phrased.plan)) return phrased;
        const decline = `${phrased.plan.decline} The built-in model is not working, so only set phrases are understood.`;
        return { ...phrased, plan: { decline } };
      }
    },
  };
}
