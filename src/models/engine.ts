import type { ChatRequest } from "./chat-model.ts";
import type { Model } from "./settings.ts";

/** A back end as its worker exposes it. It calls `alive` whenever it gets further, for the watchdog. */
export interface Engine<Kind extends Model = Model> {
  load(model: Kind, alive: () => void): Promise<void>;
  complete(request: ChatRequest, alive: () => void): Promise<string>;
}

/** WebLLM's builds hold this many tokens; the CPU gets the same, so that one prompt fits both. */
export const CONTEXT_TOKENS = 4096;
export const REPLY_TOKENS = 512;
