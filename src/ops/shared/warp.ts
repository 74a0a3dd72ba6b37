import type { Engine } from "../../engine/engine.ts";
import type { Args } from "../../engine/gdal.ts";
import { type Raster, SCRATCH_TIFF } from "../../engine/raster.ts";

const INTEGER_TYPES: Record<string, { spare: number[]; wider: string }> = {
  Byte: { spare: [255, 0], wider: "UInt16" },
  Int8: { spare: [-128], wider: "Int16" },
  UInt16: { spare: [65_535], wider: "Int32" },
  Int16: { spare: [-32_768], wider: "Int32" },
  UInt32: { spare: [2 ** 32 - 1], wider: "Float64" },
  Int32: { spare: [-(2 ** 31)], wider: "Float64" },
};

/** Codes are picked, never blended. */
export const resamplingFor = (raster: Raster): string => (raster.hasClasses ? "near" : "bilinear");

/** How to mark the cells that a warp leaves empty, so that they are never taken for zeros. */
function emptyCells(engine: Engine, rasters: readonly Raster[]): Args {
  const { bands } = rasters[0]!;
  const { type, noData } = bands[0]!;
  if (bands.some((band) => band.colour === "Alpha")) return ["-dstalpha"];
  const types = new Set(rasters.map((raster) => raster.bands[0]!.type));
  if (types.size > 1) return ["-ot", "Float64", "-dstnodata", "nan"];
  if (noData !== undefined && rasters.every((raster) => Object.is(raster.bands[0]!.noData, noData))) return [];
  const integer = INTEGER_TYPES[type];
  if (!integer) return ["-dstnodata", "nan"];
  const ranges = rasters.flatMap((raster) => engine.gdal.rasterInfo(raster.path, ["-mm"]).bands);
  const unused = (value: number) =>
    ranges.every(({ computedMin = NaN, computedMax = NaN }) => !(value >= computedMin && value <= computedMax));
  const spare = integer.spare.find(unused);
  if (spare !== undefined) return ["-dstnodata", spare];
  if (type === "Byte" && bands.length === 3) return ["-dstalpha"];
  return ["-ot", integer.wider, "-dstnodata", INTEGER_TYPES[integer.wider]?.spare[0] ?? "nan"];
}

/** gdalwarp into a scratch raster. Later sources are drawn over earlier ones. */
export function warp(engine: Engine, rasters: readonly Raster[], args: Args): Raster {
  const path = engine.disk.scratch("warped.tif");
  const empty = emptyCells(engine, rasters);
  const alpha = empty.includes("-dstalpha") ? [] : ["-co", "ALPHA=UNSPECIFIED"];
  const paths = rasters.map((raster) => raster.path);
  engine.gdal.warp(paths, path, [...SCRATCH_TIFF, ...empty, ...alpha, "-ovr", "NONE", ...args], (share) =>
    engine.report.progress(share),
  );
  const warped = engine.openRaster(path, rasters[0]!.name);
  for (const { crs } of rasters) engine.proj.recordShift(crs, warped.crs);
  return warped;
}
