import { type Feature, fromGeojsonVt } from "@maplibre/vt-pbf";
import type { Found, Parts } from "./parts.ts";
import { eachMark, type MarkKind, type Tile } from "./tile.ts";

const EXTENT = 8192;

/** A vector tile with one layer for each kind of mark. It holds no attributes: those are read on a click. */
export function vectorTile(parts: Parts, found: readonly Found[], tile: Tile): Uint8Array {
  const layers: Partial<Record<MarkKind, { features: Feature[] }>> = {};
  eachMark(parts, found, tile, EXTENT, (kind, paths) => {
    const geometry = paths.map(pairs);
    (layers[kind] ??= { features: [] }).features.push(
      kind === "line" || kind === "polygon"
        ? { type: kind === "line" ? 2 : 3, geometry, tags: {} }
        : { type: 1, geometry: geometry[0]!, tags: {} },
    );
  });
  return fromGeojsonVt(layers, { version: 2, extent: EXTENT });
}

function pairs(path: number[]): [number, number][] {
  const result: [number, number][] = [];
  for (let i = 0; i < path.length; i += 2) result.push([Math.round(path[i]!), Math.round(path[i + 1]!)]);
  return result;
}
