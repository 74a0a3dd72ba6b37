import { addProtocol, removeProtocol, type StyleSpecification } from "maplibre-gl";
import { createEffect, createMemo, createSignal, mapArray, on, onCleanup } from "solid-js";
import { messageOf } from "../engine/failure.ts";
import type { Project } from "../project/project.ts";
import type { Input } from "../workspace/dataset.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { basemapStyle, type Theme } from "./basemap.ts";
import { setStatus, statusOf } from "./layer-status.ts";
import { highlightDrawing, layerDrawing } from "./layer-style.ts";
import { TileClient } from "./tile-client.ts";
import { PROTOCOL, tileProtocol } from "./tile-protocol.ts";
import type { Attributes, Place } from "./tiles/attributes.ts";
import type { TileSet } from "./tiles/tile-server.ts";

interface Loaded {
  id: string;
  /** New for each loading, so that no tile of an earlier version is used again. */
  key: number;
  input: Input;
  tileSet: TileSet;
}

export interface Inspection extends Attributes {
  key: number;
  name: string;
}

/** Keeps the tile worker in step with the project's layers and their files. Make it inside a Solid owner. */
export class MapLayers {
  private readonly client = new TileClient();
  private readonly loaded = createSignal<Loaded[]>([]);
  private keys = 0;

  constructor(
    private readonly project: Project,
    private readonly workspace: Workspace,
  ) {
    const onFailure = (key: number, error: unknown) => this.fail(key, error);
    addProtocol(PROTOCOL, tileProtocol(this.client, onFailure));
    onCleanup(() => removeProtocol(PROTOCOL));
    const ids = () => project.layers.map(({ id }) => id);
    createEffect(mapArray(ids, (id) => this.follow(id)));
  }

  get loading(): boolean {
    return this.project.layers.some(({ id }) => statusOf(id)?.state === "loading");
  }

  isShown(key: number): boolean {
    return this.drawn().some((entry) => entry.key === key && entry.layer.visible);
  }

  style(theme: Theme, atlas: string | undefined, inspected: Inspection | undefined): StyleSpecification {
    const style = basemapStyle(theme, atlas);
    const drawings = this.drawn()
      .toReversed()
      .map(({ key, layer, input, tileSet }) => layerDrawing(key, layer, input.dataset, tileSet, theme));
    if (inspected?.fid !== undefined) drawings.push(highlightDrawing(inspected.key, inspected.fid, theme));
    for (const { sources, layers } of drawings) {
      Object.assign(style.sources, sources);
      style.layers.push(...layers);
    }
    return style;
  }

  /** What the top layer that has anything at this place has there. */
  async inspect(place: Place): Promise<Inspection | undefined> {
    for (const { key, layer, input } of this.drawn()) {
      if (!layer.visible || layer.opacity === 0) continue;
      const found = await this.client
        .ask(key, (worker) => worker.inspect(key, place))
        .catch((error: unknown) => this.fail(key, error));
      if (found) return { ...found, key, name: input.dataset.name };
    }
    return undefined;
  }

  /** The top one first. */
  private drawn() {
    return this.project.layers.flatMap((layer) =>
      this.loaded[0]()
        .filter(({ id }) => id === layer.id)
        .map((loaded) => ({ ...loaded, layer })),
    );
  }

  private follow(id: string): void {
    const version = createMemo(() => {
      const dataset = this.workspace.dataset(id);
      return dataset && dataset.stamp + JSON.stringify(dataset.facts);
    });
    createEffect(on(version, () => this.load(id)));
  }

  private load(id: string): void {
    const input = this.workspace.input(id);
    if (!input) return;
    const key = ++this.keys;
    const stop = new AbortController();
    onCleanup(() => {
      stop.abort();
      this.drop(key);
      setStatus(id, undefined);
    });
    setStatus(id, { state: "loading" });
    this.client.open(key, input, stop.signal).then(
      (tileSet) => {
        if (stop.signal.aborted) return;
        this.loaded[1]((loaded) => [...loaded, { id, key, input, tileSet }]);
        setStatus(id, { state: "ready" });
      },
      (error: unknown) => {
        this.drop(key);
        if (!stop.signal.aborted) setStatus(id, { state: "failed", reason: messageOf(error) });
      },
    );
  }

  /** Takes off a layer that opened but cannot be drawn, since a map with holes in it would mislead. */
  private fail(key: number, error: unknown): undefined {
    const id = this.loaded[0]().find((loaded) => loaded.key === key)?.id;
    const reason = `It could not be drawn (${messageOf(error)}). Remove the layer and show it again.`;
    if (id) setStatus(id, { state: "failed", reason });
    this.drop(key);
  }

  private drop(key: number): void {
    this.loaded[1]((loaded) => loaded.filter((other) => other.key !== key));
    this.client.close(key);
  }
}
