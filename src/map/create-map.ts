import { addProtocol, Map as MapLibre, type PaddingOptions, setWorkerUrl } from "maplibre-gl";
import workerUrl from "maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url";
import type { Box } from "../engine/box.ts";
import { ATLAS, atlasProtocol, basemapStyle, type Theme } from "./basemap.ts";
import { DIAGRAM_PIXEL_RATIO, diagramImage } from "./diagrams.ts";
import { clampLatitude, viewBox } from "./globe.ts";

/** A lone point is framed as a few streets. */
const POINT_ZOOM = 15;

/** A flat map with north up, or undefined where the browser has no WebGL. */
export function createMap(container: HTMLElement, theme: Theme): MapLibre | undefined {
  if (!hasWebGl()) return undefined;
  setWorkerUrl(workerUrl);
  addProtocol(ATLAS, atlasProtocol());
  const map = new MapLibre({
    container,
    style: basemapStyle(theme),
    center: [10, 28],
    zoom: 1.2,
    maxPitch: 0,
    dragRotate: false,
    // Shift adds to the selection.
    boxZoom: false,
    attributionControl: false,
    locale: { "Map.Title": "Map. Arrow keys move it, plus and minus zoom, and Enter clicks at its centre." },
  });
  map.setMissingStyleImageResolver((name) => {
    map.addImage(name, diagramImage(name), { pixelRatio: DIAGRAM_PIXEL_RATIO });
  });
  map.keyboard.disableRotation();
  map.touchZoomRotate.disableRotation();
  return map;
}

function hasWebGl(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

/** Shows these bounds in the part of the map that its padding leaves free. */
export function frame(map: MapLibre, [west, south, east, north]: Box, animate: boolean): void {
  const { left = 0, right = 0, top = 0, bottom = 0 }: PaddingOptions = map.getPadding();
  const { clientWidth, clientHeight } = map.getContainer();
  const padding = Math.max(0, Math.min(clientWidth - left - right, clientHeight - top - bottom) * 0.08);
  const maxZoom = west === east && south === north ? POINT_ZOOM : 20;
  const bounds: Box = [west, clampLatitude(south), east, clampLatitude(north)];
  map.fitBounds(bounds, { padding, maxZoom, animate, duration: 700 });
}

/** What is in sight in the part of the map that its padding leaves free. */
export function viewOf(map: MapLibre): Box | undefined {
  const { left = 0, right = 0, top = 0, bottom = 0 }: PaddingOptions = map.getPadding();
  const { clientWidth, clientHeight } = map.getContainer();
  const [from, to] = [map.unproject([left, clientHeight - bottom]), map.unproject([clientWidth - right, top])];
  return from.lng < to.lng && from.lat < to.lat ? viewBox([from.lng, from.lat, to.lng, to.lat]) : undefined;
}
