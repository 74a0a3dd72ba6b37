import { type Remote, wrap } from "comlink";
import { Failure } from "./failure.ts";

/** A worker whose calls end when it does, which Comlink alone leaves waiting for ever. */
export class WorkerThread<Api> {
  readonly #worker: Worker;
  readonly #api: Remote<Api>;
  readonly #ended = new AbortController();

  constructor(
    worker: Worker,
    private readonly survives: (error: unknown) => boolean = () => false,
  ) {
    this.#worker = worker;
    this.#api = wrap<Api>(worker);
    worker.addEventListener("error", (event) =>
      this.end(new Failure(event.message || "A part of Mapsay did not load. Reload the page and try again.")),
    );
  }

  get ended(): boolean {
    return this.#ended.signal.aborted;
  }

  end(reason?: unknown): void {
    this.#worker.terminate();
    this.#ended.abort(reason);
  }

  /** Cancelling ends the worker, since its engines cannot be interrupted. So does an error that it does not survive. */
  async call<Result>(task: (api: Remote<Api>) => Promise<Result>, signal: AbortSignal): Promise<Result> {
    const stopped = AbortSignal.any([signal, this.#ended.signal]);
    try {
      stopped.throwIfAborted();
      return await new Promise<Result>((resolve, reject) => {
        stopped.addEventListener("abort", () => reject(stopped.reason));
        task(this.#api).then(resolve, reject);
      });
    } catch (error) {
      if (!this.survives(error)) this.end(error);
      throw error;
    }
  }
}
