import { createSignal, onCleanup } from "solid-js";
import { messageOf } from "../../engine/failure.ts";
import type { Progress } from "../../models/storage.ts";

export interface Running {
  title: string;
  done: number;
  total: number;
}

/** The one piece of set-up work that is going on, or the reason why the last one failed. */
export interface Task {
  running(): Running | undefined;
  error(): string | undefined;
  start(title: string, work: (progress: Progress, signal: AbortSignal) => Promise<void>): void;
  fail(message: string): void;
  cancel(): void;
}

export function createTask(): Task {
  const [running, setRunning] = createSignal<Running>();
  const [error, setError] = createSignal<string>();
  let controller: AbortController | undefined;

  function cancel(): void {
    controller?.abort();
    setRunning(undefined);
    setError(undefined);
  }
  onCleanup(cancel);

  async function run(title: string, work: Parameters<Task["start"]>[1]): Promise<void> {
    cancel();
    controller = new AbortController();
    const { signal } = controller;
    let finished = false;
    const progress: Progress = (done, total) => {
      // A worker's last report can arrive after its answer.
      if (!finished && !signal.aborted) setRunning({ title, done, total });
    };
    progress(0, 0);
    try {
      await work(progress, signal);
    } catch (reason) {
      if (!signal.aborted) setError(messageOf(reason));
    }
    finished = true;
    if (!signal.aborted) setRunning(undefined);
  }

  return { running, error, start: (title, work) => void run(title, work), fail: setError, cancel };
}
