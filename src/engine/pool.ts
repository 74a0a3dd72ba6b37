import { transfer } from "comlink";
import { isFailure, ShapeFailure } from "./failure.ts";
import type { Geos } from "./geos.ts";
import { WorkerThread } from "./worker-thread.ts";

/** So many batches wait for each worker, so that none runs dry while this thread reads and writes. */
const QUEUED = 3;

/**
 * Work that any core can do, from plain data to plain data. It is the default export of a `*.task.ts` file, where the
 * workers find it. They have GEOS and no other engine, which keeps each of them small.
 */
export interface Task<Batch, Result> {
  name: string;
  run(batch: Batch, geos: Geos): Result | Promise<Result>;
  /** Buffers that are handed over without a copy, and are then empty on the side that sent them. */
  sends?(batch: Batch): ArrayBuffer[];
  returns?(result: Result): ArrayBuffer[];
}

export interface PoolApi {
  run(name: string, batch: unknown): Promise<unknown>;
}

export interface PoolWorkers {
  count: number;
  start(): Worker;
}

interface Lane {
  thread: WorkerThread<PoolApi>;
  waiting: number;
}

/** Spreads batches over the cores. Its workers start on first need, and end with the worker that owns it. */
export class Pool {
  private lanes: Lane[] = [];

  constructor(
    private readonly geos: Geos,
    private readonly workers?: PoolWorkers,
  ) {}

  /** The results in the order of the batches. Only a few are read ahead, so that memory does not grow with the data. */
  async *map<Batch, Result>(
    task: Task<Batch, Result>,
    batches: Iterable<Batch> | AsyncIterable<Batch>,
  ): AsyncGenerator<Result> {
    const { workers } = this;
    const pending: Promise<Result>[] = [];
    // The first is held back: if no second comes, it is done here sooner than a worker could start.
    let held: [Batch] | undefined;
    let spread = false;
    for await (const batch of batches) {
      if (!workers || workers.count < 2) yield await task.run(batch, this.geos);
      else if (!spread && !held) held = [batch];
      else {
        if (held) pending.push(this.send(workers, task, held[0]));
        [held, spread] = [undefined, true];
        if (pending.push(this.send(workers, task, batch)) >= QUEUED * workers.count) yield await pending.shift()!;
      }
    }
    if (held) yield await task.run(held[0], this.geos);
    while (pending.length > 0) yield await pending.shift()!;
  }

  private send<Batch, Result>(workers: PoolWorkers, task: Task<Batch, Result>, batch: Batch): Promise<Result> {
    this.lanes = this.lanes.filter(({ thread }) => !thread.ended);
    if (this.lanes.length < workers.count && this.lanes.every(({ waiting }) => waiting > 0))
      this.lanes.push({ thread: new WorkerThread(workers.start(), isFailure), waiting: 0 });
    const lane = this.lanes.reduce((least, other) => (other.waiting < least.waiting ? other : least));
    lane.waiting++;
    const sent = task.sends ? transfer(batch, task.sends(batch)) : batch;
    const result = lane.thread
      .call((api) => api.run(task.name, sent) as Promise<Result>, new AbortController().signal)
      // An error loses its class on the way from a worker, and all that a task can refuse is a shape.
      .catch((error: unknown) => Promise.reject(isFailure(error) ? new ShapeFailure(error.message) : error))
      .finally(() => lane.waiting--);
    // After one batch has failed, nobody waits for those behind it.
    result.catch(() => {});
    return result;
  }
}
