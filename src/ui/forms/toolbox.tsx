import "./forms.css";
import Wrench from "lucide-solid/icons/wrench";
import { createSignal, For, type JSX, Show } from "solid-js";
import type { Conversation } from "../../assistant/conversation.ts";
import { searchOps } from "../../assistant/search-ops.ts";
import { OP_GROUPS, OPS, titleOf } from "../../ops/registry.ts";
import { Dialog } from "../dialog.tsx";

function ToolList(props: { onChoose: (name: string) => void }): JSX.Element {
  const [search, setSearch] = createSignal("");
  const groups = () => (search().trim() ? [{ title: "Best matches", ops: searchOps(search()) }] : OP_GROUPS);
  const best = () => groups()[0]!.ops[0];
  return (
    <div class="toolbox">
      <input
        class="input"
        type="search"
        autofocus
        aria-label="Search the toolbox"
        placeholder={`Search ${OPS.length} operations`}
        onInput={(event) => setSearch(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || !search().trim() || !best()) return;
          event.preventDefault();
          props.onChoose(best()!.name);
        }}
      />
      <div class="tools">
        <Show when={best()} fallback={<p class="muted">No operation has those words. Try fewer, or others.</p>}>
          <For each={groups()}>
            {({ title, ops }) => (
              <section>
                <h3 class="muted">{title}</h3>
                <ul>
                  <For each={ops}>
                    {(op) => (
                      <li>
                        <button onClick={() => props.onChoose(op.name)}>
                          <strong>{titleOf(op)}</strong>
                          <span class="muted">{op.summary}</span>
                        </button>
                      </li>
                    )}
                  </For>
                </ul>
              </section>
            )}
          </For>
        </Show>
      </div>
    </div>
  );
}

/** Every operation without typing a request: choosing one puts its form in the conversation. */
export function Toolbox(props: { conversation: Conversation }): JSX.Element {
  const [open, setOpen] = createSignal(false);
  const choose = async (name: string) => {
    setOpen(false);
    await props.conversation.openForm(name);
    document.querySelector<HTMLElement>('.plan[data-status="proposed"] .field :is(select, input)')?.focus();
  };
  return (
    <>
      <button class="chip" disabled={props.conversation.busy} onClick={() => setOpen(true)}>
        <Wrench /> Toolbox
      </button>
      <Show when={open()}>
        <Dialog title="Toolbox" onClose={() => setOpen(false)}>
          <ToolList onChoose={(name) => void choose(name)} />
        </Dialog>
      </Show>
    </>
  );
}
