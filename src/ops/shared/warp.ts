import { withClassNames } from "../../engine/class-names.ts";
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

/** How to mark the cells that a warp leaves empty, so that they are never taken for zeros. */
function emptyCells(engine: Engine, rasters: readonly Raster[]): Args {
  const { bands } = rasters[0]!;
  const { type, noData } = bands[0]!;
  if (bands.some((band) => band.colour === "Alpha")) return ["-dstalpha"];
  const types = new Set(rasters.map((raster) => raster.bands[0]!.type));
  if (types.size > 1) {
    const within = (pattern: RegExp) => [...types].every((own) => pattern.test(own));
    if (within(/^(Byte|Int8|U?Int16)$/)) return ["-ot", "Int32", "-dstnodata", -(2 ** 31)];
    return ["-ot", within(/^(Byte|Int8|U?Int16|Float32)$/) ? "Float32" : "Float64", "-dstnodata", "nan"];
  }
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

/** The names of the classes in all of some rasters. The last to name a code wins, as its cells do. */
function classNames(engine: Engine, rasters: readonly Raster[]): Map<number, string> {
  const names = new Map<number, string>();
  for (const { info } of rasters) {
    for (const [code, name] of info.bands[0]!.categories?.entries() ?? []) {
      const other = names.get(code);
      if (name && other && other !== name) {
        engine.report.note(
          `Code ${code} is "${name}" in one input and "${other}" in another, and all are now "${name}". Reclassify one first if they differ.`,
        );
      }
      if (name) names.set(code, name);
    }
  }
  return names;
}

/**
 * gdalwarp into a scratch raster. Later sources are drawn over earlier ones. With a `type`, the result is a surface
 * of that type, and otherwise it holds what its sources do.
 */
export function warp(engine: Engine, rasters: readonly Raster[], args: Args, type?: "Float32" | "Float64"): Raster {
  const path = engine.disk.scratch("warped.tif");
  const empty = type ? ["-ot", type, "-dstnodata", "nan"] : emptyCells(engine, rasters);
  const alpha = empty.includes("-dstalpha") ? [] : ["-co", "ALPHA=UNSPECIFIED"];
  const paths = rasters.map((raster) => raster.path);
  // By default GDAL only estimates where a cell lands, to an eighth of a cell.
  const options = [...SCRATCH_TIFF, ...empty, ...alpha, "-ovr", "NONE", "-et", 0.001, ...args];
  engine.gdal.warp(paths, path, options, (share) => engine.report.progress(share));
  const warped = engine.openRaster(path, rasters[0]!.name);
  for (const { crs } of rasters) engine.proj.recordShift(crs, warped.crs);
  // A small or coarse piece could be guessed otherwise than the whole.
  if (type || !rasters.every((raster) => raster.hasClasses)) return warped.holding("surface");
  return withClassNames(engine, warped.holding("classes"), classNames(engine, rasters));
}
