import type { AddProtocolAction, StyleSpecification } from "maplibre-gl";
import { WorkerBridge } from "../engine/worker-bridge.ts";
import { startTileWorker, type TileWorker } from "./tile-client.ts";

export type Theme = "light" | "dark";

export const COLOURS = {
  light: { sea: "#cddee5", land: "#f6f4ee", border: "#c9c2b2" },
  dark: { sea: "#0f1719", land: "#222928", border: "#414b48" },
};

/** The atlas's coast is kilometres out, so between these zooms the sea takes the colour of the land. */
const FADE = [6, 8.5] as const;
export const WORLD_ENDS = FADE[1];

export const ATLAS = "atlas";

/** The offline world below the zoom `ends`, and plain ground from there. */
export function basemapStyle(theme: Theme, ends: number = WORLD_ENDS): StyleSpecification {
  const { sea, land, border } = COLOURS[theme];
  const [start, end] = FADE;
  // To MapLibre, a greatest zoom of 0 means none.
  const within = { maxzoom: ends || end, layout: { visibility: ends > 0 ? "visible" : "none" } } as const;
  const drawn = { ...within, source: ATLAS, "source-layer": ATLAS };
  return {
    version: 8,
    transition: { duration: 0 },
    sources: { [ATLAS]: { type: "vector", tiles: [`${ATLAS}://{z}/{x}/{y}`], maxzoom: 7 } },
    layers: [
      { id: "ground", type: "background", paint: { "background-color": land } },
      {
        ...within,
        id: "sea",
        type: "background",
        paint: { "background-color": ["interpolate", ["linear"], ["zoom"], start, sea, end, land] },
      },
      { ...drawn, id: "land", type: "fill", filter: ["==", "$type", "Polygon"], paint: { "fill-color": land } },
      {
        ...drawn,
        id: "borders",
        type: "line",
        filter: ["==", "$type", "LineString"],
        layout: { ...within.layout, "line-join": "round" },
        paint: {
          "line-color": border,
          "line-width": ["interpolate", ["linear"], ["zoom"], 1, 0.5, start, 1.2],
          "line-opacity": ["interpolate", ["linear"], ["zoom"], start, 1, end, 0],
        },
      },
    ],
  };
}

/** Answers MapLibre from a worker of its own, so that the world never waits behind a large layer. */
export function atlasProtocol(): AddProtocolAction {
  const bridge = new WorkerBridge<TileWorker>(startTileWorker);
  return async ({ url }) => {
    const [zoom, column, row] = url.split("/").slice(2).map(Number);
    // The layers are worth showing without it.
    const tile = await bridge.call((worker) => worker.atlasTile([zoom!, column!, row!])).catch(() => new Uint8Array());
    return { data: tile.slice().buffer };
  };
}
