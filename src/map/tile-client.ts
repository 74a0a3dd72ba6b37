import type { Remote } from "comlink";
import type { Fids } from "../engine/fids.ts";
import { WorkerBridge } from "../engine/worker-bridge.ts";
import type { Appearance } from "../style/style.ts";
import type { Input } from "../workspace/dataset.ts";
import type { Drawn, TileServer, TileSet } from "./tiles/tile-server.ts";
import type { Tile } from "./tiles/tile.ts";
import type { Subset } from "./tiles/vector-tiles.ts";

export type Subsets = Partial<Record<Subset, Fids>>;

export type TileWorker = { atlasTile(tile: Tile): Promise<Uint8Array>; start(): Promise<void> } & {
  [Name in keyof TileServer]: (...args: Parameters<TileServer[Name]>) => Promise<Awaited<ReturnType<TileServer[Name]>>>;
};

export const startTileWorker = (): Worker =>
  new Worker(new URL("../../workers/tiles.ts", import.meta.url), { type: "module" });

/** The page's side of the tile worker. Calls wait here, not there, so that one no longer wanted costs nothing. */
export class TileClient {
  private readonly inputs = new Map<number, Input>();
  private readonly appearances = new Map<number, Appearance>();
  /** What the running worker holds. One that replaces it opens each layer again when it is next asked for. */
  private readonly held = new Map<number, Subsets>();
  private readonly bridge = new WorkerBridge<TileWorker>(() => {
    this.held.clear();
    return startTileWorker();
  });

  constructor(private readonly subsetsOf: (id: string) => Subsets) {}

  /** Aborting ends the worker if it is reading this layer, which is the only way to stop it. */
  open(key: number, input: Input, signal: AbortSignal): Promise<TileSet> {
    this.inputs.set(key, input);
    return this.bridge.call((worker) => this.load(worker, key, input), signal);
  }

  /** Gives nothing if the layer is closed or the signal aborted before its turn comes. */
  ask<Result>(
    key: number,
    question: (worker: Remote<TileWorker>) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result | undefined> {
    if (!this.inputs.has(key)) return Promise.resolve(undefined);
    return this.bridge.call(async (worker) => {
      const input = this.inputs.get(key);
      if (!input || signal?.aborted) return undefined;
      if (!this.held.has(key)) await this.load(worker, key, input);
      const [held, wanted] = [this.held.get(key)!, this.subsetsOf(input.dataset.id)];
      for (const subset of ["shown", "selected"] as const) {
        if (held[subset] !== wanted[subset]) await worker.setRows(key, subset, wanted[subset]);
      }
      this.held.set(key, wanted);
      return question(worker);
    });
  }

  restyle(key: number, appearance: Appearance, signal: AbortSignal): Promise<Drawn | undefined> {
    const change = (worker: Remote<TileWorker>) => {
      this.appearances.set(key, appearance);
      return worker.setAppearance(key, appearance);
    };
    return this.ask(key, change, signal);
  }

  /** For work that needs the engines, but no layer. */
  call<Result>(action: (worker: Remote<TileWorker>) => Promise<Result>): Promise<Result> {
    return this.bridge.call(action);
  }

  close(key: number): void {
    if (!this.inputs.delete(key)) return;
    this.appearances.delete(key);
    const closed = this.bridge.call(async (worker) => {
      // A wasm heap never shrinks, so the worker goes with the last layer.
      if (this.inputs.size === 0) this.bridge.stop();
      else if (this.held.delete(key)) await worker.close(key);
    });
    // A worker that fails here has been ended, which frees the layer just as well.
    closed.catch(() => {});
  }

  private async load(worker: Remote<TileWorker>, key: number, input: Input): Promise<TileSet> {
    const tileSet = await worker.open(key, input);
    const appearance = this.appearances.get(key);
    if (appearance) await worker.setAppearance(key, appearance);
    this.held.set(key, {});
    return tileSet;
  }
}
