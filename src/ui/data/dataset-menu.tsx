import "./menu.css";
import Ellipsis from "lucide-solid/icons/ellipsis";
import Question from "lucide-solid/icons/message-circle-question-mark";
import Scan from "lucide-solid/icons/scan";
import Table from "lucide-solid/icons/table";
import X from "lucide-solid/icons/x";
import { type Component, createSignal, For, type JSX, Show } from "solid-js";
import type { Project } from "../../project/project.ts";
import type { Dataset } from "../../workspace/dataset.ts";
import { focusRequestBox } from "../conversation/focus.ts";
import { setSubject } from "../conversation/subject.ts";
import { openTable } from "../table/open-table.ts";

interface Props {
  id: string;
  /** Missing for a layer whose file is gone. */
  dataset?: Dataset;
  project: Project;
  label: string;
  onRemove: () => void;
}

type Action = [icon: Component, label: string, action: () => void];

const EDGE = 8;

function actionsOf({ id, dataset, project, onRemove }: Props): Action[] {
  const noun = dataset?.kind === "table" ? "table" : "layer";
  const ask = () => {
    setSubject(id);
    focusRequestBox();
  };
  const zoom = () => {
    project.show(dataset!);
    project.frame(dataset!.focus ?? dataset!.bounds);
  };
  const actions: (Action | false | undefined)[] = [
    dataset && [Question, `Ask about this ${noun}`, ask],
    dataset && !dataset.raster && [Table, "Open table", () => openTable(id)],
    dataset?.bounds && [Scan, "Zoom to this layer", zoom],
    project.has(id) && [X, "Remove from the map", onRemove],
  ];
  return actions.filter((action) => Array.isArray(action));
}

/** What can be done with a dataset. The browser's popover keeps it above the panels, and closes it. */
export function DatasetMenu(props: Props): JSX.Element {
  const [open, setOpen] = createSignal(false);
  let opener!: HTMLButtonElement;
  let menu!: HTMLDivElement;
  const close = () => {
    menu.hidePopover();
    opener.focus();
  };
  const toggle = (event: MouseEvent) => {
    event.preventDefault();
    if (open()) return close();
    menu.showPopover();
    const { right, top, bottom } = opener.getBoundingClientRect();
    const fitsBelow = bottom + menu.offsetHeight + EDGE < innerHeight;
    menu.style.left = `${Math.max(EDGE, right - menu.offsetWidth)}px`;
    menu.style.top = `${fitsBelow ? bottom : top - menu.offsetHeight}px`;
    menu.querySelector("button")?.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Tab") return close();
    const items = [...menu.querySelectorAll("button")];
    const at = items.indexOf(event.target as HTMLButtonElement);
    const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    items.at(next)?.focus();
  };
  const list = (
    <div
      ref={(element) => (menu = element)}
      class="menu panel"
      popover="auto"
      role="menu"
      aria-label={props.label}
      on:beforetoggle={(event) => setOpen(event.newState === "open")}
      onKeyDown={onKeyDown}
    >
      <Show when={open()}>
        <For each={actionsOf(props)}>
          {([Icon, label, action]) => (
            <button role="menuitem" tabindex="-1" onClick={() => (close(), action())}>
              <Icon /> {label}
            </button>
          )}
        </For>
      </Show>
    </div>
  );
  return (
    <>
      <button
        ref={(element) => ((opener = element).popoverTargetElement = menu)}
        class="icon-button"
        aria-label={props.label}
        aria-haspopup="menu"
        aria-expanded={open()}
        title="More"
        onClick={toggle}
      >
        <Ellipsis />
      </button>
      {list}
    </>
  );
}
