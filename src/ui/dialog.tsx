import X from "lucide-solid/icons/x";
import { createUniqueId, type JSX, onMount } from "solid-js";

/** A modal panel, open for as long as it is rendered. The browser traps the focus and handles Escape. */
export function Dialog(props: { title: string; onClose: () => void; children: JSX.Element }): JSX.Element {
  const id = createUniqueId();
  let dialog!: HTMLDialogElement;
  onMount(() => dialog.showModal());
  return (
    <dialog ref={(element) => (dialog = element)} class="panel" aria-labelledby={id} onClose={() => props.onClose()}>
      <header>
        <h2 id={id}>{props.title}</h2>
        <button class="icon-button" aria-label="Close" onClick={() => dialog.close()}>
          <X />
        </button>
      </header>
      {props.children}
    </dialog>
  );
}
