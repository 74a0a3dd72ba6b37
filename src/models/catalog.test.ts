import { prebuiltAppConfig } from "@mlc-ai/web-llm";
import { expect, test } from "vitest";
import { gpuDownloads, recommendedFor } from "./catalog.ts";

test("the GPU models have the addresses in WebLLM's own records", () => {
  const records = prebuiltAppConfig.model_list.map((record) => [`${record.model}/resolve/main/`, record.model_lib]);
  for (const { model } of [...gpuDownloads(true), ...gpuDownloads(false)]) {
    expect(records).toContainEqual([model.weights, model.library]);
  }
});

test("a GPU gets Qwen3 1.7B, and a CPU the smallest model", () => {
  expect(recommendedFor({ gpu: { halfFloats: true }, threads: 2 })).toMatchObject({ kind: "gpu", name: "Qwen3 1.7B" });
  expect(recommendedFor({ threads: 8 })).toMatchObject({ kind: "cpu", name: "Qwen3 0.6B" });
});
