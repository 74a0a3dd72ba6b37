import { crsLabel } from "../../engine/crs.ts";
import { counted, figure } from "../../engine/wording.ts";
import type { Dataset } from "../../workspace/dataset.ts";

function sizeOf({ raster, geometry, count = 0 }: Dataset): string {
  if (raster) return `${figure(raster.width)} × ${figure(raster.height)} cells`;
  return counted(count, !geometry ? "row" : geometry === "mixed" ? "feature" : geometry);
}

export function shortSummary(dataset: Dataset): string {
  if (dataset.kind === "table") return sizeOf(dataset);
  if (dataset.raster?.unplaced) return `${sizeOf(dataset)} · an image without a place`;
  return `${sizeOf(dataset)} · ${dataset.crs ? (dataset.crs.id ?? dataset.crs.name) : "no coordinate system"}`;
}

/** Labels and texts for a dataset's details. */
export function details(dataset: Dataset): [string, string][] {
  const { id, format, crs, extent, raster, fields } = dataset;
  const rows: [string, string | undefined][] = [
    ["File", id],
    ["Format", format],
    ["System", crs && crsLabel(crs)],
    ["Extent", extent?.map((side) => +side.toPrecision(7)).join(", ")],
    ["Cell", raster?.cell.map((side) => figure(side)).join(" × ")],
    ["Bands", raster?.bands.map((band, index) => `${band.name || index + 1} (${band.type})`).join(", ")],
    ["Fields", fields.map((field) => `${field.name} (${field.type})`).join(", ")],
  ];
  return rows.filter((row): row is [string, string] => Boolean(row[1]));
}
