import Info from "lucide-solid/icons/info";
import Warning from "lucide-solid/icons/triangle-exclamation-point";
import { For, type JSX, Show } from "solid-js";

export function Remarks(props: { items?: readonly string[]; warn?: boolean }): JSX.Element {
  return (
    <Show when={props.items?.length}>
      <ul class="remarks" classList={{ notice: props.warn }}>
        <For each={props.items}>
          {(text) => (
            <li>
              {props.warn ? <Warning /> : <Info />} <span>{text}</span>
            </li>
          )}
        </For>
      </ul>
    </Show>
  );
}
