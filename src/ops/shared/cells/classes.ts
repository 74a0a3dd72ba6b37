import type { Engine } from "../../../engine/engine.ts";
import { Failure } from "../../../engine/failure.ts";
import type { Field } from "../../../engine/field.ts";
import type { Raster } from "../../../engine/raster.ts";
import { Problem, type Source } from "../../scope.ts";

/** With many values, a raster is taken for classes only if few cells differ from the one beside them. */
const MOST_CHANGES = 0.25;

export const CLASS_FIELDS: Field[] = [
  { name: "value", type: "integer" },
  { name: "class", type: "text" },
];

export const continuous = (name: string): string =>
  `${name} holds measurements, not classes. Reclassify it first, or draw contours from it.`;

/** Refuses what is known not to hold classes. Whole numbers may be either, which only the cells can tell. */
export function checkClasses({ raster, label }: Source): void {
  if (raster?.content === "image")
    throw new Problem(`${label} is an image of several bands, not classes. Work out an index, and reclassify that.`);
  if (raster?.content === "surface" && raster.bands[0]!.type.startsWith("Float")) throw new Problem(continuous(label));
}

/** The name of a class, or its code where the raster names none. */
export const className = (raster: Raster, value: number): string =>
  raster.info.bands[0]!.categories?.[value] || String(value);

/** Reads a raster through to make sure that it holds classes. Gives a count that its patches cannot exceed. */
export function surveyClasses(engine: Engine, raster: Raster): number {
  let [filled, changes, corners] = [0, 0, 0];
  let above: Float64Array = new Float64Array(raster.width).fill(NaN);
  for (const window of engine.windows(raster)) {
    const cells = raster.read(1, window);
    for (let start = 0; start < cells.length; start += raster.width) {
      const row = cells.subarray(start, start + raster.width);
      for (let x = 0, before = NaN; x < row.length; before = row[x++]!) {
        const value = row[x]!;
        if (Number.isNaN(value)) continue;
        filled++;
        if (value === before) continue;
        if (!Number.isInteger(value)) throw new Failure(continuous(raster.name));
        changes++;
        if (value !== above[x]) corners++;
      }
      above = row;
    }
  }
  if (filled === 0) engine.report.note(`${raster.name} has no cells with data.`);
  else if (!raster.hasClasses) {
    if (changes > MOST_CHANGES * filled) throw new Failure(continuous(raster.name));
    engine.report.note(`${raster.name} has many different values. Each was taken for a class.`);
  }
  return corners;
}
