import { For, type JSX, Show } from "solid-js";
import type { Passage } from "../../assistant/reading.ts";
import { listed } from "../../engine/wording.ts";
import { findOp, titleOf } from "../../ops/registry.ts";
import "./reading.css";

function Part(props: { passage: Passage; numbered: boolean }): JSX.Element {
  const { text, use, unused } = props.passage;
  if (unused) return <s>{text}</s>;
  if (!use) return text;
  const op = findOp(use.op)!;
  return (
    <ruby title={`${titleOf(op)}: ${op.args[use.arg]?.about ?? use.arg}`}>
      <mark>{text}</mark>
      <rt>
        {props.numbered ? `${use.step} · ` : ""}
        {use.arg.replaceAll("_", " ")}
      </rt>
    </ruby>
  );
}

/** The request, with the argument that each part became. */
export function Reading(props: { passages?: readonly Passage[] }): JSX.Element {
  const unused = () => props.passages!.flatMap(({ text, unused: left }) => (left ? `"${text}"` : []));
  const numbered = () => props.passages!.some(({ use }) => use && use.step > 1);
  return (
    <Show when={props.passages}>
      <details class="reading">
        <summary class="muted">
          How your words were read
          <Show when={unused().length > 0}> (not used: {listed(unused(), "and", 4)})</Show>
        </summary>
        <p>
          <For each={props.passages}>{(passage) => <Part passage={passage} numbered={numbered()} />}</For>
        </p>
      </details>
    </Show>
  );
}
