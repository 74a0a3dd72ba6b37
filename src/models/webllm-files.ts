import { Failure } from "../engine/failure.ts";
import type { GpuModel } from "./settings.ts";
import type { Place } from "./storage.ts";

export const CONFIG = "mlc-chat-config.json";
export const INDEX = "tensor-cache.json";

export interface WebllmFile {
  name: string;
  place: Extract<Place, { cache: string }>;
}

/** Every file that WebLLM asks for when it loads `model`. With all of them cached it makes no request. */
export async function webllmFiles(model: GpuModel, read: (name: string) => Promise<string>): Promise<WebllmFile[]> {
  const { tokenizer_files: tokenizers }: { tokenizer_files?: string[] } = JSON.parse(await read(CONFIG));
  const { records }: { records?: { dataPath: string }[] } = JSON.parse(await read(INDEX));
  if (!tokenizers || !records) throw new Failure(`${model.name} is not in WebLLM's layout. Choose another model.`);
  const tokenizer = tokenizers.includes("tokenizer.json") ? "tokenizer.json" : "tokenizer.model";
  const inWeights = (name: string): string => new URL(name, model.weights).href;
  return [
    { name: CONFIG, place: { cache: "webllm/config", address: inWeights(CONFIG) } },
    {
      name: decodeURIComponent(model.library.split("/").at(-1) ?? ""),
      place: { cache: "webllm/wasm", address: model.library },
    },
    ...[INDEX, tokenizer, ...records.map(({ dataPath }) => dataPath)].map((name): WebllmFile => ({
      name,
      place: { cache: "webllm/model", address: inWeights(name) },
    })),
  ];
}
