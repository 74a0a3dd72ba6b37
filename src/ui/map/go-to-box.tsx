import { createSignal, type JSX, onMount, Show } from "solid-js";
import { messageOf } from "../../engine/failure.ts";
import { LAST_LATITUDE } from "../../map/globe.ts";
import { type Coordinate, readCoordinate } from "../../ops/args/coordinate.ts";

export function GoToBox(props: { onGo(place: Coordinate): void }): JSX.Element {
  const [problem, setProblem] = createSignal("");
  const input = (
    <input
      class="input"
      aria-label="Latitude and longitude"
      placeholder="48.2, 16.37"
      autocomplete="off"
      required
      onInput={() => setProblem("")}
    />
  ) as HTMLInputElement;
  const go = (event: SubmitEvent) => {
    event.preventDefault();
    try {
      const place = readCoordinate(input.value);
      if (Math.abs(place.latitude) > LAST_LATITUDE) setProblem("The map ends at 85° north and south.");
      else props.onGo(place);
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  onMount(() => input.focus());
  return (
    <form class="map-note go-to panel" onSubmit={go}>
      {input}
      <button class="button primary">Go</button>
      <Show when={problem()} fallback={<p class="muted">Latitude first, or with N, S, E and W.</p>}>
        <p class="notice" role="alert">
          {problem()}
        </p>
      </Show>
    </form>
  );
}
