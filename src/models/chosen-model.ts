import { Failure, messageOf } from "../engine/failure.ts";
import type { ChatModel, ChatRequest } from "./chat-model.ts";
import { modelLabel } from "./describe.ts";
import { reply } from "./running-model.ts";
import { activeModel, type ModelState, modelState, reportGpuFailure } from "./settings.ts";

/** The user's model. When WebLLM fails, a kept CPU model answers in its place and the label says so. */
export function chosenModel(initial: ModelState): ChatModel {
  let state = initial;

  async function complete(request: ChatRequest, signal: AbortSignal): Promise<string> {
    const model = activeModel(state);
    if (!model) {
      throw new Failure(
        `The model could not run on this GPU (${state.gpuFailure}). Open "Planner" to get a copy for the CPU.`,
      );
    }
    try {
      return await reply(model, request, signal);
    } catch (error) {
      if (model.kind !== "gpu" || signal.aborted) throw error;
      await reportGpuFailure(messageOf(error).replace(/\.$/, "") || "no reason given");
      state = await modelState();
      return complete(request, signal);
    }
  }

  return {
    get label() {
      const model = activeModel(state) ?? state.chosen;
      if (!model) return "No model";
      return model.kind === state.chosen?.kind ? modelLabel(model) : `${modelLabel(model)}, because the GPU failed`;
    },
    complete,
  };
}
