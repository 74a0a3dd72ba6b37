import { type Field, isNumeric } from "../../engine/field.ts";
import type { CellType } from "../../engine/raster-writer.ts";
import { layer } from "../args/dataset.ts";
import { field } from "../args/field.ts";
import { CELL_PHRASE, cellSize, GRID_PHRASE, gridded, gridOver, gridResult, sayGrid } from "../args/grid.ts";
import { defineOp, optional } from "../define.ts";
import { Problem } from "../scope.ts";

const BY_FIELD = "[[,] (by|on|using|with|from|holding) {field} [(as|for) [the] [cell|pixel] (value|values)]]";
const RASTER = "[a] [new] ([{cell}] raster [grid]|[{cell}] pixels)";
const REST = `${BY_FIELD} ${GRID_PHRASE} ${BY_FIELD}`;

const typeFor = (field?: Field): CellType => (!field ? "Byte" : field.type === "real" ? "Float64" : "Int32");

export default defineOp({
  name: "rasterize",
  summary: "Turns a layer into a raster that holds a field's values, or 1 wherever there is a feature (burn).",
  args: {
    input: gridded(layer("Which layer should become a raster")),
    field: optional(field("Which field should the cells hold")),
    cell: cellSize,
    over: gridOver,
  },
  phrases: [
    `(rasterize|rasterise) [[{field} (of|from)] {input}] ${REST}`,
    `(burn|paint|turn|convert|transform) [{field} (of|from)] {input} (into|to|onto) ${RASTER} ${REST}`,
    `(make|create|build|give me) ${RASTER} (from|of|out of) [{field} (of|from|in)] {input} ${REST}`,
    `(polygon|polygons|vector) to raster [on|for|of] {input} ${REST}`,
  ],
  nouns: [`{input} (rasterized|rasterised|as a raster) ${BY_FIELD} [${CELL_PHRASE}]`],
  examples: {
    "rasterize the estates by value at 25 m": { input: "estates.gpkg", field: "value", cell: "25 m" },
    "burn the canals into a raster on the grid of heights.tif": { input: "canals.gpkg", over: "heights.tif" },
  },
  say: (args) =>
    `Turn ${args.input.label} into a raster of ${args.field?.name ?? "1 where there is a feature"}, ${sayGrid(args)}`,
  result(args) {
    const { field } = args;
    if (field?.type === "blob") throw new Problem(`${field.name} holds raw bytes. Choose a field of numbers or text.`);
    const content = field?.type === "real" ? "surface" : "classes";
    return gridResult(args, field?.name ?? "raster", { type: typeFor(field), content });
  },
  async run({ input, field, cell, over }, engine) {
    const { newGrid } = await import("../shared/cells/new-grid.ts");
    const { burnLayer } = await import("../shared/cells/burn-layer.ts");
    const grid = newGrid(engine, { input, cell, over });
    const coded = field !== undefined && !isNumeric(field) && field.type !== "boolean";
    return { data: burnLayer(engine, input.data, grid, { type: typeFor(field), field: field?.name, coded }) };
  },
});
