import X from "lucide-solid/icons/x";
import { type LngLat, type Map as MapLibre, type PaddingOptions, Popup } from "maplibre-gl";
import { For, type JSX, onCleanup, onMount, Show } from "solid-js";
import type { Inspection } from "../../map/map-layers.ts";

interface Props {
  map: MapLibre;
  at: LngLat;
  found: Inspection;
  /** What the panels cover, which the card keeps clear of. */
  padding: PaddingOptions | undefined;
  onClose(): void;
}

/** The attributes of what was clicked, pinned to its place on the map. */
export function AttributeCard(props: Props): JSX.Element {
  const close = () => {
    props.map.getCanvas().focus();
    props.onClose();
  };
  const card = (
    <section class="attribute-card panel" role="dialog" aria-label={`Attributes of ${props.found.dataset.name}`}>
      <header>
        <h2>{props.found.dataset.name}</h2>
        <button class="icon-button" aria-label="Close attributes" on:click={close}>
          <X />
        </button>
      </header>
      <Show when={props.found.rows.length > 0} fallback={<p class="muted">This layer has no fields.</p>}>
        <dl tabindex="0">
          <For each={props.found.rows}>
            {([name, text]) => (
              <>
                <dt>{name}</dt>
                <dd classList={{ missing: text === null }}>{text ?? "empty"}</dd>
              </>
            )}
          </For>
        </dl>
      </Show>
    </section>
  ) as HTMLElement;

  const { padding } = props;
  const popup = new Popup({
    closeButton: false,
    closeOnClick: false,
    focusAfterOpen: false,
    maxWidth: "none",
    padding,
  });
  onMount(() => {
    popup.setLngLat(props.at).setDOMContent(card).addTo(props.map);
    (card.querySelector("dl") ?? card.querySelector("button")!).focus({ preventScroll: true });
  });
  onCleanup(() => popup.remove());
  return null;
}
