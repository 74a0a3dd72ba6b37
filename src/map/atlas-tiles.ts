// As GeoJSON, MapLibre would copy the whole atlas to the page, which stalls it for a quarter of a second.
import { GeoJSONVT } from "@maplibre/geojson-vt";
import { fromGeojsonVt } from "@maplibre/vt-pbf";
import coarseUrl from "world-atlas/countries-110m.json?url";
import fineUrl from "world-atlas/countries-50m.json?url";
import { flatAtlas } from "./atlas.ts";
import type { Tile } from "./tiles/tile.ts";

const EXTENT = 8192;
/** The fine atlas would be a quarter of the first screen, so it waits for a zoom at which it shows. */
const FINE_FROM = 3;

const indexes = new Map<string, GeoJSONVT>();

/** A vector tile of the offline world, with its land and borders in the layer "atlas". */
export async function atlasTile([zoom, column, row]: Tile): Promise<Uint8Array> {
  const url = zoom < FINE_FROM ? coarseUrl : fineUrl;
  if (!indexes.has(url)) {
    const atlas = flatAtlas(await (await fetch(url)).json());
    indexes.set(url, new GeoJSONVT(atlas, { extent: EXTENT, buffer: 128, tolerance: 6, maxZoom: 8 }));
  }
  const atlas = indexes.get(url)!.getTile(zoom, column, row) ?? { features: [] };
  return fromGeojsonVt({ atlas }, { version: 2, extent: EXTENT });
}
