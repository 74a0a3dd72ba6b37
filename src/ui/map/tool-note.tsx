import X from "lucide-solid/icons/x";
import { createMemo, type JSX, Match, Show, Switch } from "solid-js";
import { areaText, lengthText, measureCorners } from "../../map/measure.ts";
import type { Pointer } from "../../map/pointer.ts";

const HINTS = {
  measure: "Click along the way, or around an area.",
  points: "Click to place each point.",
  line: "Click along the line. A double click ends it.",
  area: "Click each corner. A double click ends it.",
};

function Measures(props: { corners: number[][] }): JSX.Element {
  const measured = createMemo(() => measureCorners(props.corners));
  return (
    <>
      <span class="measure">
        Length <strong>{lengthText(measured().length)}</strong>
      </span>{" "}
      <Show
        when={measured().enclosed}
        fallback={props.corners.length > 2 && <span class="measure">No area: the outline crosses itself</span>}
      >
        {(enclosed) => (
          <>
            <span class="measure">
              Area <strong>{areaText(enclosed().area)}</strong>
            </span>{" "}
            <span class="measure">
              Perimeter <strong>{lengthText(enclosed().perimeter)}</strong>
            </span>
          </>
        )}
      </Show>
    </>
  );
}

/** Says how to use the chosen tool, or what came of it. `top` names the layer that a lasso selects in. */
export function ToolNote(props: { pointer: Pointer; top?: string }): JSX.Element {
  const { pointer } = props;
  const tool = () => pointer.state.tool;
  const hint = () => {
    const chosen = tool();
    if (chosen !== "lasso") return chosen === "select" ? pointer.notice?.text : HINTS[chosen];
    return props.top ? `Drag around features of ${props.top}, the top layer.` : "Show a layer to select its features.";
  };
  const quiet = () => !hint() || pointer.notice?.quiet;
  return (
    <div class={quiet() ? "unseen" : "map-note panel"}>
      <p role="status">
        <Show when={tool() === "measure" && pointer.sketch.corners.length > 1} fallback={hint()}>
          <Measures corners={pointer.sketch.corners} />
        </Show>
      </p>
      <Switch>
        <Match when={pointer.canFinish && tool() !== "measure" && tool() !== "lasso"}>
          <button class="button primary" onClick={() => pointer.finish()}>
            Finish
          </button>
        </Match>
        <Match when={pointer.notice?.drawing}>
          {(drawing) => (
            <button class="button" onClick={() => pointer.deleteDrawing(drawing())}>
              Delete
            </button>
          )}
        </Match>
      </Switch>
      <Show when={!quiet()}>
        <button
          class="icon-button"
          aria-label={tool() === "select" ? "Close the note" : "Leave this tool"}
          onClick={() => pointer.choose("select")}
        >
          <X />
        </button>
      </Show>
    </div>
  );
}
