import type { Position } from "geojson";
import type { LngLat, Map as MapLibre } from "maplibre-gl";
import { createSignal } from "solid-js";
import { clampLatitude } from "./globe.ts";

/** A click this near a corner is on it. */
const SAME_PIXELS = 6;

/** The corners that a tool has gathered, in degrees on the copy of the world that is in sight. */
export class Sketch {
  private readonly signal = createSignal<Position[]>([]);

  constructor(private readonly map: MapLibre) {
    // Panning across the antimeridian moves the map's centre by a whole turn.
    let centre = map.getCenter().lng;
    map.on("move", () => {
      const turns = Math.round((map.getCenter().lng - centre) / 360);
      centre = map.getCenter().lng;
      if (turns !== 0) this.signal[1](this.corners.map(([x, y]) => [x! + 360 * turns, y!]));
    });
  }

  get corners(): Position[] {
    return this.signal[0]();
  }

  /** Whether a place is on the corner of this index, which may count from the end. */
  isOn(index: number, place: LngLat): boolean {
    const corner = this.corners.at(index) as [number, number] | undefined;
    return corner !== undefined && this.map.project(corner).dist(this.map.project(place)) < SAME_PIXELS;
  }

  add({ lng, lat }: LngLat): void {
    this.signal[1]([...this.corners, [lng, clampLatitude(lat)]]);
  }

  takeBack(): void {
    this.signal[1](this.corners.slice(0, -1));
  }

  clear(): void {
    this.signal[1]([]);
  }
}
