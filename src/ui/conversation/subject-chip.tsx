import Layers from "lucide-solid/icons/layers";
import X from "lucide-solid/icons/x";
import { createEffect, createMemo, For, type JSX, on, Show } from "solid-js";
import { suggestQuestions } from "../../assistant/first-steps.ts";
import type { Mapsay } from "../start.ts";
import { act } from "./focus.ts";
import { setSubject, subjectId } from "./subject.ts";

/** The layer that requests are about, with questions to start from. */
export function SubjectChip(props: { app: Mapsay; typing: boolean }): JSX.Element {
  const { workspace, conversation } = props.app;
  const dataset = () => workspace.dataset(subjectId() ?? "");
  createEffect(on(subjectId, (id) => conversation.about(id), { defer: true }));
  createEffect(() => !subjectId() || dataset() || workspace.state.pending > 0 || setSubject(undefined));
  // The suggestions give their room to the answer once something is asked.
  const turnsBefore = createMemo(on(subjectId, () => conversation.turns.length));
  return (
    <Show when={dataset()}>
      {(subject) => (
        <div class="subject">
          <span class="chip" title={subject().id}>
            <Layers />
            <span>{subject().name}</span>
            <button aria-label={`Stop asking about ${subject().name}`} onClick={act(() => setSubject(undefined))}>
              <X />
            </button>
          </span>
          <Show when={conversation.turns.length === turnsBefore() && !props.typing}>
            <For each={suggestQuestions(subject())}>
              {(question) => (
                <button
                  class="button small suggested"
                  disabled={conversation.busy}
                  onClick={act(() => conversation.submit(question))}
                >
                  {question}
                </button>
              )}
            </For>
          </Show>
        </div>
      )}
    </Show>
  );
}
