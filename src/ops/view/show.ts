import { Failure } from "../../engine/failure.ts";
import { counted, figure } from "../../engine/wording.ts";
import { spatial } from "../args/dataset.ts";
import { defineOp } from "../define.ts";
import { Problem } from "../scope.ts";
import { sourceRows } from "../shared/source-rows.ts";

export default defineOp({
  name: "show",
  title: "Show, or filter what is shown",
  summary:
    "Puts a dataset on the map. Given the features that an earlier step kept, it shows only those of their layer (display filter).",
  args: { input: spatial("What should be shown", { text: false }) },
  effect: "view",
  phrases: [
    "(show|display) [me] (only|just) {input} [on the map]",
    "(only|just) (show|display) [me] {input} [on the map]",
    "(show|display) [me] ({input} on the map|all [of] {input} [again]|{input} again)",
    "(put|add) {input} (on|to) the map",
    "(hide everything|filter the map) (but|except|to) {input}",
    "(clear|remove|reset|drop|take off) the filter [(on|from|of) {input}]",
  ],
  examples: {
    "put the canals on the map": { input: "canals.gpkg" },
    "clear the filter on the trails": { input: "trails.shp" },
  },
  say({ input }) {
    if (input.dataset) return `Show all of ${input.label}`;
    if (!input.picked) throw new Problem("A new layer is shown once it is saved. Ask for it without showing it.");
    return `Show only those features of ${input.origin!.id}: ${input.picked}`;
  },
  run({ input }, _, { datasets }, { input: source }) {
    if (source.dataset)
      return { answer: `The map shows all of ${input.name}.`, view: { kind: "show", id: source.ref } };
    if (input.kind === "raster") throw new Failure("A new raster is shown once it is saved.");
    const { id, fids } = sourceRows(input);
    const { name, count = 0 } = datasets.find((dataset) => dataset.id === id)!;
    return {
      answer: `The map shows ${figure(fids.length)} of the ${counted(count, "feature")} of ${name}. The file is unchanged.`,
      view: { kind: "show", id, filter: { id, fids, text: source.picked! } },
    };
  },
});
