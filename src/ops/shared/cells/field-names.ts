import type { FieldSummary } from "../../../workspace/dataset.ts";
import { termsOf } from "../../args/words.ts";

const HEIGHTS = /^(dem|dtm|dsm|srtm|elev|elevation|height|terrain|altitude)$/;
const NOT_HEIGHTS = /^(slope|aspect|hillshade|canopy|tree|building|reclassified|class)$/;
const LAND_COVER = /^(nlcd|clc|corine|lulc|landcover|landuse|worldcover)$/;
const PEOPLE = /^(pop|population|gpw|worldpop)$/;

/** Words for what a raster holds, where its name tells. A later step may call a field from it by these. */
function wordsFor(rasterName: string): string {
  const has = (pattern: RegExp) => termsOf(rasterName).some((term) => pattern.test(term));
  if (has(HEIGHTS) && !has(NOT_HEIGHTS)) return "elevation height altitude";
  return has(LAND_COVER) ? "land cover use class" : has(PEOPLE) ? "population people" : "";
}

/** A field for values from a raster, named after it in letters that a formula can hold unquoted. */
export function rasterField(parts: readonly string[], type: FieldSummary["type"], otherWords = ""): FieldSummary {
  const name = parts
    .join("_")
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{M}\d]+/gu, "_")
    .replaceAll(/^_|_$/g, "");
  const words = `${otherWords} ${wordsFor(name)}`.trim();
  return { name: /^\p{L}/u.test(name) ? name : `value_${name}`, type, ...(words && { words }) };
}
