import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Manifest } from "../assistant/small-model/manifest.ts";
import { Network } from "../assistant/small-model/network.ts";
import type { Guesser } from "../assistant/small-model/planner.ts";

// MAPSAY_WEIGHTS names a folder with another training's files.
const folder = process.env.MAPSAY_WEIGHTS ?? join(import.meta.dirname, "../assistant/small-model/weights");
const read = (name: string) => readFileSync(join(folder, name));

export const storedManifest = (): Manifest => JSON.parse(read("manifest.json").toString()) as Manifest;

/** The real planning model, in Node. */
export async function nodeGuesser(): Promise<Guesser> {
  const manifest = storedManifest();
  const network = await Network.load({
    manifest,
    tokenizer: JSON.parse(read("tokenizer.json").toString()) as object,
    encoder: read("encoder.onnx"),
    decoder: read("decoder.onnx"),
    runtime: readFileSync(createRequire(import.meta.url).resolve("onnxruntime-web/ort-wasm-simd-threaded.wasm")),
  });
  return { manifest, guess: (words, marks, search) => network.guess(words, marks, search) };
}
