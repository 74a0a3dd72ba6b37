import { type Box, emptyBox, extend } from "../../engine/box.ts";
import { sameCrs } from "../../engine/crs.ts";
import type { Engine } from "../../engine/engine.ts";
import { type Field, freeName, isNumeric } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import type { Raster } from "../../engine/raster.ts";
import { moveWkb } from "../../engine/wkb.ts";
import { listed } from "../../engine/wording.ts";
import { anyData, several } from "../args/dataset.ts";
import { describeKind } from "../args/sources.ts";
import { defineOp, derived } from "../define.ts";
import { Problem } from "../scope.ts";
import { mosaic } from "../shared/mosaic.ts";

/** Every field of every input, in a type that holds all its values, and one more for where a row came from. */
function mergedFields(inputs: readonly { fields: readonly Field[] }[]): Field[] {
  const merged = new Map<string, Field>();
  for (const { name, type } of inputs.flatMap((input) => input.fields)) {
    const known = merged.get(name.toLowerCase()) ?? { name, type };
    const wider = known.type === type ? type : isNumeric(known) && isNumeric({ name, type }) ? "real" : "text";
    merged.set(name.toLowerCase(), { name: known.name, type: wider });
  }
  return [...merged.values(), { name: freeName("source_layer", merged.keys()), type: "text" }];
}

function mergeLayers(engine: Engine, inputs: readonly Layer[]): Layer {
  const first = inputs[0]!;
  const fields = mergedFields(inputs);
  const writer = engine.derive(first, { copy: [], add: fields });
  for (const input of inputs) {
    const own = input.fields.map((field) => field.name);
    const places = fields
      .slice(0, -1)
      .map((field) => own.findIndex((name) => name.toLowerCase() === field.name.toLowerCase()));
    const lacking = fields.filter((_, index) => places[index] === -1).map((field) => field.name);
    if (lacking.length > 0)
      engine.report.note(`${input.name} has no ${listed(lacking, "or")}, so its rows are empty there.`);
    const retyped = fields.filter(
      (field, index) => field.type === "text" && (input.fields[places[index]!] ?? field).type !== "text",
    );
    for (const field of retyped)
      engine.report.note(`${field.name} has different types in the inputs, and is now text.`);
    const move = sameCrs(input.crs, first.crs) ? undefined : engine.proj.move(input.knownCrs, first.knownCrs);
    if (move) engine.report.note(`${input.name} was reprojected to ${first.knownCrs.name}.`);
    for (const { wkb, values } of input.rows(own)) {
      writer.add(
        wkb && move ? moveWkb(wkb, move) : wkb,
        [],
        [...places.map((place) => values[place] ?? null), input.name],
      );
    }
  }
  return writer.finish();
}

export default defineOp({
  name: "merge",
  summary: "Appends several layers or tables into one, or mosaics several rasters.",
  args: { inputs: several(anyData("Which datasets should be merged", { placed: true })) },
  phrases: [
    "(merge|combine|append|mosaic|stitch|concatenate|stack) [together] [{inputs}] [together] [into (one|a single) [layer|file|dataset|raster|table]]",
    "(put|join) {inputs} (together|into (one|a single) (layer|file|dataset|raster|table))",
  ],
  nouns: ["{inputs} (merged|combined)"],
  examples: { "merge the trails and the canals": { inputs: ["trails.shp", "canals.gpkg"] } },
  say: ({ inputs }) => `Merge ${listed(inputs.map((input) => input.label))}`,
  result({ inputs }, scope) {
    const first = inputs[0]!;
    const odd = inputs.find((input) => describeKind(input) !== describeKind(first));
    if (odd)
      throw new Problem(
        `${first.label} is ${describeKind(first)} and ${odd.label} is ${describeKind(odd)}, so they cannot be merged.`,
      );
    const other = inputs.find((input) => input.raster?.bands.length !== first.raster?.bands.length);
    if (other)
      throw new Problem(`${first.label} and ${other.label} have different numbers of bands, so they cannot be merged.`);
    const hidden = first.raster && inputs.slice(1).find((input) => String(input.bounds) === String(first.bounds));
    if (hidden) {
      scope.caution(
        `${hidden.label} covers the same ground as ${first.label}, and will show only in its gaps. To combine their values, calculate a formula on them.`,
      );
    }
    const boxes = inputs.flatMap((input): Box[] => (input.bounds ? [input.bounds] : []));
    const bounds = boxes.length > 0 ? boxes.reduce((all, box) => extend(all, ...box), emptyBox()) : undefined;
    // "sites_east" and "sites_west" give "sites_merged".
    const parts = first.name.split("_");
    const differs = parts.findIndex((part, index) => inputs.some((input) => input.name.split("_")[index] !== part));
    const name = `${differs > 0 ? parts.slice(0, differs).join("_") : first.name}_merged`;
    return derived(first, "", { name, bounds, fields: first.raster ? [] : mergedFields(inputs) });
  },
  run: ({ inputs }, engine) => ({
    data: inputs[0]!.kind === "raster" ? mosaic(engine, inputs as Raster[]) : mergeLayers(engine, inputs as Layer[]),
  }),
});
