import { emptyBox, extend } from "../../engine/box.ts";
import { type Crs, crsLabel, WEB_MERCATOR } from "../../engine/crs.ts";
import type { Engine } from "../../engine/engine.ts";
import { Failure } from "../../engine/failure.ts";
import { type Args, GdalFailure } from "../../engine/gdal.ts";
import type { Raster } from "../../engine/raster.ts";
import { gridArgs } from "./regrid.ts";
import { warp } from "./warp.ts";

const SAMPLES = 20;
const MERCATOR_TURN = 2 * Math.PI * 6_378_137;

/** GDAL would spread a raster that straddles the antimeridian over the whole world, in as few cells as before. */
function pastAntimeridian(engine: Engine, input: Raster, crs: Crs): Args | undefined {
  const turn = crs.geographic ? 360 : crs.id === WEB_MERCATOR || crs.id === "EPSG:3395" ? MERCATOR_TURN : 0;
  const shares = Array.from({ length: SAMPLES + 1 }, (_, step) => step / SAMPLES);
  const xy = Float64Array.from(
    shares.flatMap((u) => shares.flatMap((v) => input.place(u * input.width, v * input.height))),
  );
  engine.proj.lenientMove(input.knownCrs, crs)(xy);
  if (!turn || !xy.every(Number.isFinite)) return undefined;
  const box = emptyBox();
  for (let i = 0; i < xy.length; i += 2) extend(box, xy[i]! + (xy[i]! < 0 ? turn : 0), xy[i + 1]!);
  const [west, south, east, north] = box;
  if (!(west < turn / 2 && east > turn / 2 && east - west < turn / 2)) return undefined;
  engine.report.note(`${input.name} lies across the antimeridian, so its grid runs on past 180° east.`);
  const cell = Math.hypot(east - west, north - south) / Math.hypot(input.width, input.height);
  const [width, height] = [Math.ceil((east - west) / cell), Math.ceil((north - south) / cell)];
  return gridArgs({ width, height, crs, transform: [west, cell, 0, north, 0, -cell] });
}

export function reprojectRaster(engine: Engine, input: Raster, crs: Crs): Raster {
  engine.report.note(
    input.blends
      ? "Cells were resampled bilinearly."
      : `Cells were resampled by nearest neighbour, which keeps ${input.hasClasses ? "classes" : "directions"}.`,
  );
  const grid = pastAntimeridian(engine, input, crs) ?? ["-t_srs", crs.wkt];
  try {
    return warp(engine, [input], [...grid, "-r", input.blends ? "bilinear" : "near"]);
  } catch (error) {
    if (!(error instanceof GdalFailure)) throw error;
    throw new Failure(
      `${input.name} cannot be laid out in ${crsLabel(crs)} (${error.message}). Clip it to the area of that system, or choose another.`,
    );
  }
}
