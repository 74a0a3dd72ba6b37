import { createSignal } from "solid-js";
import { createStore } from "solid-js/store";
import type { Box } from "../engine/box.ts";
import type { Dataset } from "../workspace/dataset.ts";

const COLOURS = ["#e0682b", "#12977e", "#3b76c4", "#8a5cc2", "#d6457c", "#b58a00", "#2ba0c4", "#7a8a2e"];

export interface MapLayer {
  /** The id of the dataset that it shows. */
  id: string;
  visible: boolean;
  opacity: number;
  colour: string;
}

/** What the user has put on the map, as plain data. */
export class Project {
  private readonly store = createStore<{ layers: MapLayer[] }>({ layers: [] });
  private readonly framing = createSignal<Box | undefined>(undefined, { equals: false });

  /** The top one first. */
  get layers(): readonly MapLayer[] {
    return this.store[0].layers;
  }

  /** The bounds, in degrees, that the map was last asked to show. */
  get framed(): Box | undefined {
    return this.framing[0]();
  }

  has(id: string): boolean {
    return this.layers.some((layer) => layer.id === id);
  }

  /** Puts a dataset on top. One that has no place on the Earth is passed over. */
  show(dataset: Dataset): void {
    if (!dataset.bounds) return;
    if (this.has(dataset.id)) return this.change(dataset.id, { visible: true });
    const unused = COLOURS.find((colour) => this.layers.every((layer) => layer.colour !== colour));
    const colour = unused ?? COLOURS[this.layers.length % COLOURS.length]!;
    this.store[1]("layers", [{ id: dataset.id, visible: true, opacity: 1, colour }, ...this.layers]);
  }

  remove(id: string): void {
    this.store[1]("layers", (layers) => layers.filter((layer) => layer.id !== id));
  }

  change(id: string, changes: Partial<Omit<MapLayer, "id">>): void {
    this.store[1]("layers", (layer) => layer.id === id, changes);
  }

  /** Position 0 is the top. */
  move(id: string, position: number): void {
    const moved = this.layers.find((layer) => layer.id === id);
    const others = this.layers.filter((layer) => layer !== moved);
    if (moved) this.store[1]("layers", others.toSpliced(Math.max(0, position), 0, moved));
  }

  frame(bounds: Box | undefined): void {
    if (bounds) this.framing[1](bounds);
  }
}
