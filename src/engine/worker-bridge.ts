import { type Remote, wrap } from "comlink";
import { Failure } from "./failure.ts";
import { sweepScratch } from "./scratch.ts";

/** A worker that starts on first use and takes one call at a time. Aborting a call ends the worker. */
export class WorkerBridge<Api> {
  private running?: { worker: Worker; api: Remote<Api>; crashed: Promise<never> };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly create: () => Worker) {}

  call<Result>(action: (api: Remote<Api>) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const result = this.queue.then(() => this.run(action, signal));
    this.queue = result.catch(() => {});
    return result;
  }

  stop(): void {
    this.running?.worker.terminate();
    this.running = undefined;
    void sweepScratch();
  }

  private async run<Result>(action: (api: Remote<Api>) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    signal?.throwIfAborted();
    const { api, crashed } = (this.running ??= this.start());
    const aborted = Promise.withResolvers<never>();
    const abort = () => aborted.reject(signal!.reason);
    signal?.addEventListener("abort", abort);
    try {
      return await Promise.race([action(api), crashed, aborted.promise]);
    } catch (error) {
      // After anything but a failure that was foreseen, the engines' state is unknown.
      if (!(error instanceof Error && error.name === "Failure")) this.stop();
      throw error;
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }

  private start(): { worker: Worker; api: Remote<Api>; crashed: Promise<never> } {
    const worker = this.create();
    const crashed = new Promise<never>((_, reject) =>
      worker.addEventListener("error", (event) => {
        if (this.running?.worker === worker) this.stop();
        reject(new Failure(`The GIS engine stopped (${event.message || "it did not load"}). Try again, or reload.`));
      }),
    );
    return { worker, api: wrap<Api>(worker), crashed };
  }
}
