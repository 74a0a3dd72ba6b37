import type { BrowserModel } from "./settings.ts";

export interface Machine {
  /** Absent without WebGPU, and where WebGPU is only drawn in software. */
  gpu?: { halfFloats: boolean };
  threads: number;
}

/** Above this, set-up points to a local server. */
export const SLOW_SECONDS = 30;

/** Threads need cross-origin isolation. Beyond four, every second one is usually not a core of its own. */
export function cpuThreads(): number {
  const cores = navigator.hardwareConcurrency;
  return crossOriginIsolated ? Math.min(cores, 8, Math.max(4, Math.floor(cores / 2))) : 1;
}

export async function lookAtMachine(): Promise<Machine> {
  const adapter = "gpu" in navigator ? await navigator.gpu.requestAdapter() : null;
  const real = adapter && !adapter.info.isFallbackAdapter;
  return { gpu: real ? { halfFloats: adapter.features.has("shader-f16") } : undefined, threads: cpuThreads() };
}

/** Seconds for a plan of 600 prompt and 50 reply tokens. docs/planners.md says where the factors come from. */
export function estimatedSeconds({ kind, bytes }: BrowserModel, machine: Machine): number {
  const gigabytes = bytes / 1e9;
  return kind === "gpu" ? 2 + 3 * gigabytes : (230 * gigabytes) / machine.threads;
}
