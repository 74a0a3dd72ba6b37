import { estimatedSeconds, type Machine, SLOW_SECONDS } from "./machine.ts";
import type { BrowserModel, CpuModel, GpuModel } from "./settings.ts";

/** A model with the address to fetch it from; a GPU model carries its own. */
export type Download = { model: GpuModel } | { model: CpuModel; address: string };

/** Libraries are built for one release of WebLLM. A test compares these addresses with its own records. */
const LIBRARIES = "https://raw.githubusercontent.com/mlc-ai/binary-mlc-llm-libs/main/web-llm-models/v0_2_86/base";

const GPU_BYTES = { "0.6B": 350e6, "1.7B": 985e6, "4B": 2280e6 };
const CPU_BYTES = { "0.6B": 639_446_688, "1.7B": 1_834_426_016 };

export function gpuDownloads(halfFloats: boolean): { model: GpuModel }[] {
  // WebLLM's records do not say that the f16 builds need half floats, so the choice is made here.
  const build = halfFloats ? "q4f16_1" : "q4f32_1";
  return Object.entries(GPU_BYTES).map(([size, bytes]) => ({
    model: {
      kind: "gpu",
      name: `Qwen3 ${size}`,
      bytes,
      weights: `https://huggingface.co/mlc-ai/Qwen3-${size}-${build}-MLC/resolve/main/`,
      library: `${LIBRARIES}/Qwen3-${size}-${build}_cs1k-webgpu.wasm`,
    },
  }));
}

/** Q8_0, which is faster in WebAssembly than the smaller Q4_0. */
function cpuDownloads(): Download[] {
  return Object.entries(CPU_BYTES).map(([size, bytes]) => ({
    model: { kind: "cpu", name: `Qwen3 ${size}`, bytes, files: [`Qwen3-${size}-Q8_0.gguf`] },
    address: `https://huggingface.co/Qwen/Qwen3-${size}-GGUF/resolve/main/Qwen3-${size}-Q8_0.gguf`,
  }));
}

/** The models for this machine, smallest first. */
export function downloadsFor(machine: Machine): Download[] {
  return machine.gpu ? gpuDownloads(machine.gpu.halfFloats) : cpuDownloads();
}

/** Qwen3 1.7B where it is quick enough, and else the smallest. */
export function recommendedFor(machine: Machine): BrowserModel {
  const models = downloadsFor(machine).map(({ model }) => model);
  const preferred = models.find(({ name }) => name === "Qwen3 1.7B");
  return preferred && estimatedSeconds(preferred, machine) <= SLOW_SECONDS ? preferred : models[0];
}
