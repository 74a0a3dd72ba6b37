import type { Position } from "geojson";
import type { Map as MapLibre } from "maplibre-gl";
import { createSignal, Index, type JSX, Show } from "solid-js";
import { geodesicPath } from "../../map/measure.ts";
import type { Pointer } from "../../map/pointer.ts";

/** What a tool has gathered so far, with a thread to the mouse. */
export function SketchOverlay(props: { map: MapLibre; pointer: Pointer }): JSX.Element {
  const { map, pointer } = props;
  const [moved, setMoved] = createSignal(undefined, { equals: false });
  const [mouse, setMouse] = createSignal<Position>();
  map.on("move", () => {
    setMoved();
    setMouse();
  });
  map.on("mousemove", ({ lngLat }) => setMouse(lngLat.toArray()));
  map.on("mouseout", () => setMouse());

  const tool = () => pointer.state.tool;
  const corners = () => pointer.sketch.corners;
  const onScreen = (path: Position[]) => {
    moved();
    return path.map((position) => map.project(position as [number, number]));
  };
  const points = (path: Position[]) =>
    onScreen(tool() === "measure" ? geodesicPath(path) : path)
      .map(({ x, y }) => `${x},${y}`)
      .join(" ");
  const ahead = () => (mouse() && !pointer.state.finished ? [mouse()!] : []);

  return (
    <Show when={corners().length > 0}>
      <svg class="sketch" aria-hidden="true">
        <Show when={tool() !== "points"}>
          <Show when={tool() !== "line" && corners().length > 2}>
            <polygon points={points([...corners(), corners()[0]!])} />
          </Show>
          <polyline class="thread" points={points([corners().at(-1)!, ...ahead()])} />
          <polyline points={points(corners())} />
        </Show>
        <Index each={onScreen(tool() === "lasso" ? corners().slice(0, 1) : corners())}>
          {(corner) => <circle cx={corner().x} cy={corner().y} r="4" />}
        </Index>
      </svg>
    </Show>
  );
}
