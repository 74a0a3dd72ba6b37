import { hasFid } from "../../engine/fids.ts";
import { counted } from "../../engine/wording.ts";
import type { Rows, Screen } from "../../project/screen.ts";
import { rows } from "../args/dataset.ts";
import { choice } from "../args/simple.ts";
import { defineOp, derived, optional } from "../define.ts";
import { Problem } from "../scope.ts";

type Which = "selected" | "shown";

function rowsOf(screen: Screen | undefined, id: string, which: Which = "selected"): Rows {
  const found = (which === "shown" ? screen?.filters : [screen?.selection])?.find((some) => some?.id === id);
  if (found) return found;
  throw new Problem(
    which === "shown"
      ? `${id} has no filter, so all of it is shown.`
      : `Nothing is selected in ${id}. Select features on the map, in the table or by a request first.`,
  );
}

export default defineOp({
  name: "selection",
  title: "Take the selection",
  summary: "Takes the features of a layer that are selected, or those that its filter shows.",
  args: {
    input: rows("Which layer are they in"),
    which: optional(choice<Which>("Which of its features", { selected: [], shown: [] })),
  },
  askable: true,
  phrases: [
    "(extract|copy) the selection (of|from|in) {input}",
    "(extract|copy) what is shown {which=shown} (of|from|in) {input}",
  ],
  examples: { "extract the selection from the estates": { input: "estates.gpkg" } },
  say: ({ input, which = "selected" }, { catalog }) =>
    `Take the ${counted(rowsOf(catalog.screen, input.ref, which).fids.length, `${which} ${input.kind === "table" ? "row" : "feature"}`)} of ${input.label}`,
  picks: ({ which = "selected" }) => `as ${which}`,
  result: ({ input, which = "selected" }) => derived(input, which),
  run({ input, which }, engine, { screen }, { input: source }) {
    const { fids } = rowsOf(screen, source.ref, which);
    const writer = engine.derive(input);
    for (const { fid, wkb } of input.rows()) if (hasFid(fids, fid)) writer.add(wkb, [fid]);
    return { data: writer.finish() };
  },
});
