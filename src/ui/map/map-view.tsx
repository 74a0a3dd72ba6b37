import Minus from "lucide-solid/icons/minus";
import Plus from "lucide-solid/icons/plus";
import { type Map as MapLibre, type PaddingOptions, ScaleControl } from "maplibre-gl";
import "maplibre-gl/dist/maplibre-gl.css";
import { createEffect, createMemo, createSignal, For, type JSX, on, onCleanup, onMount, Show } from "solid-js";
import type { Box } from "../../engine/box.ts";
import type { Theme } from "../../map/basemap.ts";
import { ShownBasemap } from "../../map/basemaps/shown-basemap.ts";
import { createMap, frame, viewOf } from "../../map/create-map.ts";
import { Drawings } from "../../map/drawings.ts";
import { listenTo } from "../../map/gestures.ts";
import { MapLayers } from "../../map/map-layers.ts";
import { Pointer } from "../../map/pointer.ts";
import { offerMap } from "../../map/screenshot.ts";
import { STREETS_CREDIT } from "../../project/basemap.ts";
import type { Project } from "../../project/project.ts";
import { storageFolder } from "../../workspace/browser-folders.ts";
import { DRAWINGS_FOLDER } from "../../workspace/folder.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { AttributeCard } from "./attribute-card.tsx";
import { BasemapNote } from "./basemap-note.tsx";
import { BasemapPicker } from "./basemap-picker.tsx";
import { outlines } from "./findings.ts";
import { FindingsOverlay } from "./findings-overlay.tsx";
import { MapLegend } from "./map-legend.tsx";
import { MapTools } from "./map-tools.tsx";
import "./map-view.css";
import { SketchOverlay } from "./sketch-overlay.tsx";

interface Props {
  project: Project;
  workspace: Workspace;
  theme: Theme;
}

/** The map, filling its positioned parent. */
export default function MapView(props: Props): JSX.Element {
  const [map, setMap] = createSignal<MapLibre | null>();
  const [idle, setIdle] = createSignal(false);
  const [selected, setSelected] = createSignal(0);
  const container = (<div class="map-canvas" />) as HTMLDivElement;
  onMount(() => setMap(createMap(container, props.theme) ?? null));
  onCleanup(() => map()?.remove());
  createEffect(() => map() === null && offerMap(null));

  return (
    <div class="map" data-idle={idle() || map() === null} data-selected={selected()}>
      {container}
      <Show when={map()} keyed>
        {(made) => <LiveMap {...props} map={made} onIdle={setIdle} onSelectionDrawn={setSelected} />}
      </Show>
      <Show when={map() === null}>
        <div class="map-free">
          <p class="map-absent muted">
            The map needs WebGL, which this browser has switched off. Turn on graphics acceleration in its settings to
            see it. Everything else works without it.
          </p>
        </div>
      </Show>
    </div>
  );
}

function LiveMap(
  props: Props & { map: MapLibre; onIdle(idle: boolean): void; onSelectionDrawn(count: number): void },
): JSX.Element {
  const { map } = props;
  const layers = new MapLayers(props.project, props.workspace);
  const basemap = new ShownBasemap(props.project, props.workspace);
  const [zoom, setZoom] = createSignal(map.getZoom());
  const [started, setStarted] = createSignal(false);
  const [drawn, setDrawn] = createSignal(false);
  const [padding, setPadding] = createSignal<PaddingOptions>();
  const drawings = new Drawings(props.workspace, props.project, () => storageFolder(DRAWINGS_FOLDER));
  const pointer = new Pointer(map, props.project, layers, drawings);
  const inspected = createMemo(() => pointer.inspected);
  listenTo(map, pointer);

  map.once("style.load", () => setStarted(true));
  map.on("idle", () => {
    setDrawn(true);
    props.onSelectionDrawn(layers.selected ? props.project.selection!.fids.length : 0);
  });
  map.on("movestart", () => setDrawn(false));
  map.on("zoomend", () => setZoom(map.getZoom()));
  map.on("error", (event) => basemap.blame((event as { sourceId?: string }).sourceId) || console.error(event.error));

  createEffect(() => {
    if (!started()) return;
    setDrawn(false);
    map.setStyle(layers.style(props.theme, basemap.style(props.theme)));
    map.triggerRepaint();
  });
  const loading = () => layers.loading || basemap.status.state === "loading";
  createEffect(() => props.onIdle(drawn() && !loading() && pointer.state.waiting === 0));
  const credits = () => [
    ...new Set(
      props.project.layers.flatMap(({ id, visible }) => (visible && props.workspace.dataset(id)?.credit) || []),
    ),
    ...basemap.credits(zoom()),
  ];
  offerMap({ map, loading, credits });

  // The style sheet says which part of the map the panels leave free, and the map centres on that.
  const free = (<div class="map-free" />) as HTMLDivElement;
  let heading: Box | undefined;
  const flyTo = (bounds: Box, animate: boolean) => {
    frame(map, bounds, animate);
    heading = map.isMoving() ? bounds : undefined;
  };
  const measure = () => {
    const [inner, outer] = [free.getBoundingClientRect(), map.getContainer().getBoundingClientRect()];
    const [left, top, goal] = [inner.left - outer.left, inner.top - outer.top, heading];
    map.setPadding(setPadding({ left, top, right: outer.right - inner.right, bottom: outer.bottom - inner.bottom }));
    // New padding stops a flight half way.
    if (goal) flyTo(goal, false);
  };
  const observer = new ResizeObserver(measure);
  map.on("moveend", () => (heading = undefined));
  map.on("move", () => (props.project.view = viewOf(map)));
  map.on("resize", measure);
  onMount(() => {
    measure();
    observer.observe(free);
  });
  onCleanup(() => observer.disconnect());
  // A flight to a layer that is still loading would show nothing, and ask for every tile on the way.
  createEffect(
    on(
      () => props.project.framed,
      (goal) => {
        if (Array.isArray(goal)) flyTo(goal, started() && !layers.loading);
        else if (goal) map.jumpTo({ center: [goal.longitude, goal.latitude], zoom: goal.zoom });
      },
    ),
  );

  // Only once the map has gone where it was asked to, or its first view would take the place of a kept one.
  onMount(() =>
    map.on("moveend", () => {
      const { lng, lat } = map.getCenter();
      props.project.restAt({ longitude: +lng.toFixed(7), latitude: +lat.toFixed(7), zoom: +map.getZoom().toFixed(4) });
    }),
  );

  return (
    <>
      <Show when={outlines().length > 0}>
        <FindingsOverlay map={map} />
      </Show>
      <SketchOverlay map={map} pointer={pointer} />
      {free}
      <div class="map-free">
        <div class="map-centre" />
        <MapTools map={map} pointer={pointer} layers={layers} project={props.project} workspace={props.workspace}>
          <BasemapNote map={map} project={props.project} shown={basemap} />
        </MapTools>
        <MapLegend project={props.project} workspace={props.workspace} />
        <div class="map-foot">
          {new ScaleControl({ maxWidth: 140 }).onAdd(map)}
          <span class="map-credit" classList={{ long: credits().join().length > 90 }}>
            <For each={credits()}>
              {(credit) => (
                <>
                  <Credit text={credit} /> ·{" "}
                </>
              )}
            </For>
            MapLibre
          </span>
          <div class="map-buttons">
            <BasemapPicker project={props.project} workspace={props.workspace} shown={basemap} />
            <div class="map-zoom panel">
              <button class="icon-button" aria-label="Zoom in" title="Zoom in" onClick={() => map.zoomIn()}>
                <Plus />
              </button>
              <button class="icon-button" aria-label="Zoom out" title="Zoom out" onClick={() => map.zoomOut()}>
                <Minus />
              </button>
            </div>
          </div>
        </div>
      </div>
      <Show when={inspected()} keyed>
        {(found) => (
          <AttributeCard map={map} at={found.at} found={found} padding={padding()} onClose={() => pointer.dismiss()} />
        )}
      </Show>
    </>
  );
}

/** Text only. The one link is Mapsay's own, which OpenStreetMap asks for. */
function Credit(props: { text: string }): JSX.Element {
  return (
    <Show when={props.text === STREETS_CREDIT} fallback={props.text}>
      <a href="https://www.openstreetmap.org/copyright" target="_blank" rel="noreferrer">
        {props.text}
      </a>
    </Show>
  );
}
