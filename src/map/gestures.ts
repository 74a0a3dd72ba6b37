import type { Map as MapLibre } from "maplibre-gl";
import type { Pointer } from "./pointer.ts";

const adds = (event: MouseEvent | KeyboardEvent) => event.shiftKey || event.ctrlKey || event.metaKey;

/** Hands the mouse, touches and keys of the map to its tools. */
export function listenTo(map: MapLibre, pointer: Pointer): void {
  const canvas = map.getCanvas();
  const { sketch } = pointer;
  const placeOf = (event: PointerEvent) => map.unproject([event.offsetX, event.offsetY]);
  let drag: { start: PointerEvent; moved: boolean } | undefined;
  let [lassoed, sketched] = [false, false];

  map.on("click", ({ lngLat, originalEvent }) => {
    const sketching = pointer.state.tool !== "select";
    // A lasso that ends where it began counts as a click, and a double click may go on after the drawing is finished.
    if (lassoed || (sketched && !sketching && originalEvent.detail > 1)) return;
    sketched = sketching;
    pointer.click(lngLat, adds(originalEvent));
  });
  map.on("dblclick", (event) => sketched && event.preventDefault());

  canvas.addEventListener("pointerdown", (event) => {
    lassoed = false;
    if (pointer.state.tool !== "lasso" || !event.isPrimary || event.button !== 0) return;
    drag = { start: event, moved: false };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary || pointer.state.tool !== "lasso") return;
    if (!drag.moved) {
      if (Math.hypot(event.clientX - drag.start.clientX, event.clientY - drag.start.clientY) < 6) return;
      drag.moved = true;
      sketch.clear();
      sketch.add(placeOf(drag.start));
    }
    if (!sketch.isOn(-1, placeOf(event))) sketch.add(placeOf(event));
  });
  canvas.addEventListener("pointerup", (event) => {
    lassoed = drag?.moved ?? false;
    drag = undefined;
    if (!lassoed) return;
    pointer.finish(adds(event));
    sketch.clear();
  });
  canvas.addEventListener("pointercancel", () => (drag = undefined));

  canvas.addEventListener("keydown", (event) => {
    if (event.key === "Enter") pointer.click(map.getCenter(), adds(event));
    if (event.key === "Backspace" && !pointer.state.finished) sketch.takeBack();
  });
}
