import { addProtocol, type GetResourceResponse, removeProtocol, type StyleSpecification } from "maplibre-gl";
import { createEffect, createMemo, createSignal, on, onCleanup } from "solid-js";
import { Failure, messageOf } from "../../engine/failure.ts";
import { readAddress } from "../../project/basemap-address.ts";
import {
  type Basemap,
  basemapCredit,
  type OnlineBasemap,
  onlineBasemap,
  STREETS_ADDRESS,
  WORLD_CREDIT,
} from "../../project/basemap.ts";
import type { Project } from "../../project/project.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { basemapStyle, type Theme, WORLD_ENDS } from "../basemap.ts";
import type { Tile } from "../tiles/tile.ts";
import { watchAllowedHosts } from "./consent.ts";
import { damagedTile, fileTiles } from "./file-tiles.ts";
import { addressOf, isSameAddress, rememberAddress } from "./known-addresses.ts";
import { onlineTiles, servicesAt } from "./online-tiles.ts";
import type { Service } from "./service.ts";
import { firstZoom, tileDrawing } from "./tile-drawing.ts";
import type { Tiles } from "./tiles.ts";
import { isWholeMap } from "./vector-style.ts";

const PROTOCOL = "basemap";

export type BasemapStatus =
  | { state: "built-in" | "loading" }
  | { state: "ready"; key: number; tiles: Tiles; path?: string; offers?: Service[]; layer?: string }
  /** `by` is the host whose capabilities lead to this one. */
  | { state: "asking"; host: string; by?: string }
  | { state: "choosing"; offers: Service[] }
  | { state: "no-address"; host: string }
  | { state: "failed"; reason: string };

/** How the tiles of the open basemap have come so far. */
interface Tally {
  found?: boolean;
  missed?: boolean;
  trouble?: string;
}

/** Opens the project's basemap as far as the user has agreed. Until then the offline world stands in. Make it inside a Solid owner. */
export class ShownBasemap {
  private readonly state = createSignal<BasemapStatus>({ state: "built-in" });
  private readonly tally = createSignal<Tally>({});
  private readonly hosts = createSignal<string[]>();
  private readonly attempts = createSignal(0);
  private readonly hasDrawn = createMemo(() => this.tally[0]().found === true);
  private keys = 0;

  constructor(
    private readonly project: Project,
    private readonly workspace: Workspace,
  ) {
    addProtocol(PROTOCOL, ({ url }, { signal }) => this.answer(url, signal));
    onCleanup(() => removeProtocol(PROTOCOL));
    onCleanup(watchAllowedHosts(this.hosts[1]));
    const wanted = createMemo(() => JSON.stringify([this.attempts[0](), this.dependsOn(project.basemap)]));
    createEffect(on(wanted, () => this.follow(project.basemap)));
    createEffect(() => {
      const { basemap } = project;
      const { status } = this;
      if (basemap.kind === "online" && basemap.address) this.remember(basemap, basemap.address);
      // A printed page credits the file without opening it.
      if (basemap.kind !== "file" || status.state !== "ready" || status.path !== basemap.path) return;
      const { credit } = status.tiles.facts;
      if (basemap.credit !== credit) project.basemap = { ...basemap, credit };
    });
  }

  get status(): BasemapStatus {
    return this.state[0]();
  }

  get allowedHosts(): readonly string[] {
    return this.hosts[0]() ?? [];
  }

  /** Why the basemap is not drawn, or has holes. */
  get trouble(): string | undefined {
    const { status } = this;
    return status.state === "failed" ? status.reason : this.tally[0]().trouble;
  }

  /** Tiles were asked for, and there has been none. */
  get isEmpty(): boolean {
    const { found, missed } = this.tally[0]();
    return !found && missed === true;
  }

  retry(): void {
    this.attempts[1]((count) => count + 1);
  }

  /** For an error that MapLibre met in a source. False if that is not the basemap. */
  blame(source?: string): boolean {
    const { status } = this;
    if (status.state !== "ready" || source !== `${PROTOCOL}-${status.key}`) return false;
    this.note({ trouble: damagedTile(status.tiles.name).message });
    return true;
  }

  style(theme: Theme): StyleSpecification {
    const { status } = this;
    const style = basemapStyle(theme, this.worldEnds);
    if (status.state !== "ready") return style;
    const id = `${PROTOCOL}-${status.key}`;
    const { source, layers } = tileDrawing(id, `${PROTOCOL}://${status.key}/{z}/{x}/{y}`, status.tiles, theme);
    return { ...style, sources: { ...style.sources, [id]: source }, layers: [...style.layers, ...layers] };
  }

  /** The credits of what is drawn at a zoom, as plain text. */
  credits(zoom: number): string[] {
    const { status } = this;
    const { basemap } = this.project;
    const world = this.worldEnds > 0 && zoom < this.worldEnds ? [WORLD_CREDIT] : [];
    if (status.state !== "ready" || !this.hasDrawn()) return world;
    const own = basemap.kind === "online" ? basemap.credit : undefined;
    return [own ?? status.tiles.facts.credit ?? basemapCredit(basemap) ?? [], world].flat();
  }

  /** The offline world shows around tiles that may be partial, but its rough coast must not show through a whole map. */
  private get worldEnds(): number {
    const { status } = this;
    const { kind } = this.project.basemap;
    if (kind === "none") return 0;
    if (status.state !== "ready" || !this.hasDrawn()) return WORLD_ENDS;
    const isWhole = kind === "streets" || isWholeMap(status.tiles.facts.layers ?? []);
    return isWhole ? Math.min(firstZoom(status.tiles), WORLD_ENDS) : WORLD_ENDS;
  }

  /** All that the opening of a basemap depends on. */
  private dependsOn(basemap: Basemap): unknown[] {
    if (basemap.kind === "online") return [basemap.id, basemap.address, basemap.layer, this.hosts[0]()];
    if (basemap.kind !== "file") return [basemap.kind, basemap.kind === "streets" && this.hosts[0]()];
    // The list of files is not reactive, but the state changes with it.
    const isListing = this.workspace.state.pending > 0;
    const file = this.workspace.files.get(basemap.path);
    return [basemap.path, file ? [file.size, file.lastModified] : isListing];
  }

  /** A project file written by hand can hold an address under the id or host of another, which it must not replace. */
  private remember(basemap: OnlineBasemap, address: string): void {
    let actual: OnlineBasemap;
    try {
      actual = onlineBasemap(address);
    } catch {
      // Opening it says what is wrong.
      return;
    }
    if (isSameAddress(actual, basemap)) void rememberAddress(basemap);
    else this.project.basemap = { ...basemap, ...actual };
  }

  private follow(basemap: Basemap): void {
    const stop = new AbortController();
    onCleanup(() => stop.abort());
    this.tally[1]({});
    this.state[1]({ state: "loading" });
    void this.open(basemap, stop.signal)
      .catch((error: unknown): BasemapStatus => ({ state: "failed", reason: messageOf(error) }))
      .then((status) => stop.signal.aborted || this.state[1](status));
  }

  private async open(basemap: Basemap, closed: AbortSignal): Promise<BasemapStatus> {
    if (basemap.kind === "streets") return this.openAddress(STREETS_ADDRESS);
    if (basemap.kind === "online") {
      const address = await addressOf(basemap);
      return address ? this.openAddress(address, basemap.layer) : { state: "no-address", host: basemap.host };
    }
    if (basemap.kind !== "file") return { state: "built-in" };
    const { path } = basemap;
    const file = this.workspace.files.get(path);
    if (file) return { state: "ready", key: ++this.keys, path, tiles: await fileTiles(path, file, closed) };
    if (this.workspace.state.pending > 0) return { state: "loading" };
    throw new Failure(`The basemap ${path} is not in the open folders. Put it back, or choose another.`);
  }

  private async openAddress(address: string, layer?: string): Promise<BasemapStatus> {
    const allowed = this.hosts[0]();
    if (!allowed) return { state: "loading" };
    // From the address, and not from what a project file says its host is.
    const { host } = readAddress(address);
    if (!allowed.includes(host)) return { state: "asking", host };
    const { services: offers, named } = await servicesAt(address);
    const wanted = layer ?? named ?? (offers.length === 1 ? offers[0]!.name : undefined);
    const service = offers.find(({ name }) => name === wanted);
    if (!service) return { state: "choosing", offers };
    const tiles = onlineTiles(service);
    if (!allowed.includes(tiles.name)) return { state: "asking", host: tiles.name, by: host };
    return { state: "ready", key: ++this.keys, tiles, offers, layer: service.name };
  }

  private note(news: Tally): void {
    this.tally[1]((tally) => ({ ...tally, ...news }));
  }

  private async answer(url: string, signal: AbortSignal): Promise<GetResourceResponse<ImageBitmap | ArrayBuffer>> {
    const [key, ...tile] = url.split("/").slice(2).map(Number);
    const { status } = this;
    if (status.state === "ready" && status.key === key) {
      const isWanted = () => !signal.aborted && this.status === status;
      try {
        const data = await status.tiles.get(tile as unknown as Tile, signal);
        if (isWanted()) this.note(data ? { found: true } : { missed: true });
        if (data) return { data };
      } catch (error) {
        if (isWanted()) this.note({ trouble: messageOf(error) });
        // Left blank, or MapLibre would go on to ask a failing server for every coarser tile.
        if (!status.tiles.facts.layers) return { data: await createImageBitmap(new ImageData(1, 1)) };
      }
    }
    signal.throwIfAborted();
    // With this status MapLibre enlarges a coarser tile, and reports no error.
    throw Object.assign(new Error("There is no such tile."), { status: 404 });
  }
}
