import { withClassNames } from "../../../engine/class-names.ts";
import type { Engine } from "../../../engine/engine.ts";
import type { Layer } from "../../../engine/layer.ts";
import type { Raster } from "../../../engine/raster.ts";
import type { CellType, Grid } from "../../../engine/raster-writer.ts";
import { counted, listed } from "../../../engine/wording.ts";
import { burn } from "./burn.ts";
import { inRows, OnGrid, type Part } from "./on-grid.ts";

interface Options {
  type: CellType;
  /** Without one, every feature is a 1. */
  field?: string;
  /** The field holds text, and each text gets a number. */
  coded: boolean;
}

/** Numbers a field's texts from 1, in alphabetical order. */
function codesOf(layer: Layer, field: string): Map<string, number> {
  const texts = new Set<string>();
  for (const { values } of layer.rows([field], false)) texts.add(String(values[0] ?? ""));
  texts.delete("");
  const { compare } = new Intl.Collator("en", { numeric: true });
  return new Map([...texts].toSorted(compare).map((text, index) => [text, index + 1]));
}

/** A layer as a raster. Later features are drawn over earlier ones, and cells without any have no data. */
export function burnLayer(engine: Engine, layer: Layer, grid: Grid, { type, field, coded }: Options): Raster {
  const onGrid = new OnGrid(engine, layer, grid);
  const codes = field && coded ? codesOf(layer, field) : undefined;
  const features: { value: number; drawn: boolean }[] = [];
  const parts: (Part & { feature: (typeof features)[number] })[] = [];
  let blank = 0;
  for (const { shape, values } of layer.features(field ? [field] : [])) {
    const value = !field ? 1 : Number((codes ? codes.get(String(values[0] ?? "")) : values[0]) ?? NaN);
    if (!shape || Number.isNaN(value)) blank++;
    else {
      const feature = { value, drawn: false };
      features.push(feature);
      for (const part of onGrid.parts(shape)) parts.push({ ...part, feature });
    }
  }
  const fits = type !== "Int32" || features.every(({ value }) => Math.abs(value) < 2 ** 31);
  const writer = engine.newRaster({ name: layer.name, grid, type: fits ? type : "Float64" });
  let overdrawn = 0;
  for (const window of engine.windows(grid)) {
    const cells = new Float64Array(window[2] * window[3]).fill(NaN);
    const contested = new Uint8Array(cells.length);
    for (const part of inRows(parts, window)) {
      const { feature } = part;
      burn(part, window, (cell) => {
        if (!contested[cell] && !Number.isNaN(cells[cell]) && cells[cell] !== feature.value)
          overdrawn += contested[cell] = 1;
        cells[cell] = feature.value;
        feature.drawn = true;
      });
    }
    writer.write(window, cells);
  }
  const { report } = engine;
  const missed = features.filter(({ drawn }) => !drawn).length;
  if (blank) report.note(`Left out ${counted(blank, "feature")} without geometry${field ? " or a value" : ""}.`);
  if (missed)
    report.note(`No cell went to ${counted(missed, "feature")}: too small to cover a cell's centre, or off the grid.`);
  if (overdrawn)
    report.note(`Features with different values meet in ${counted(overdrawn, "cell")}. The last one counts.`);
  report.note("Cells without a feature have no data.");
  if (!codes?.size) return writer.finish();
  const legend = Array.from(codes, ([text, code]) => `${code} = ${text}`);
  report.note(`The texts of ${field} got codes in alphabetical order: ${listed(legend, "and", 40)}.`);
  return withClassNames(engine, writer.finish(), new Map(Array.from(codes, ([text, code]) => [code, text])));
}
