import { counted } from "../../engine/wording.ts";
import { rows } from "../args/dataset.ts";
import { defineOp } from "../define.ts";
import { sourceRows } from "../shared/source-rows.ts";

export default defineOp({
  name: "select",
  summary:
    "Selects features on the map and in the table: a whole layer, or those that an earlier step kept (highlight).",
  args: { input: rows("Which features should be selected") },
  effect: "view",
  phrases: ["(select|highlight) [only|just] [all [of]] {input} [on the map]"],
  examples: {
    "select all the boreholes": { input: "boreholes.gpkg" },
    "highlight the canals": { input: "canals.gpkg" },
  },
  say: ({ input }) =>
    input.dataset
      ? `Select all of ${input.label}`
      : `Select the features of ${input.origin?.id ?? "the layer"} that are in ${input.label}`,
  run({ input }, _, { datasets }) {
    const selection = sourceRows(input);
    const { name } = datasets.find(({ id }) => id === selection.id)!;
    const count = selection.fids.length;
    return {
      answer:
        count > 0
          ? `Selected ${counted(count, input.geometry ? "feature" : "row")} of ${name}.`
          : `Nothing in ${name} fits, so nothing is selected.`,
      view: { kind: "select", selection },
    };
  },
});
