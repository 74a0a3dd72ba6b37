import { Failure } from "../../engine/failure.ts";
import type { Raster } from "../../engine/raster.ts";
import type { OpenRequest, Reader } from "./reader.ts";

/** Programs tag the fourth band of any 8-bit image as transparency, though it is often near-infrared. */
function hasFalseAlpha(raster: Raster): boolean {
  if (raster.bands[3]?.colour !== "Alpha") return false;
  const values = raster.sample(4);
  return values.filter((value) => value !== 0 && value !== 255 && value !== 65_535).length > values.length / 2;
}

export function openRaster({ engine, path, name, facts }: OpenRequest): Raster {
  let raster = engine.openRaster(path, name);
  if (!raster.info.geoTransform) {
    throw new Failure("It does not say where on Earth it lies. Put its world file beside it, or save it as a GeoTIFF.");
  }
  if (facts.crs) raster = raster.view(["-a_srs", facts.crs]);
  return hasFalseAlpha(raster) ? raster.view(["-colorinterp_4", "undefined", "-mask", "none"]) : raster;
}

export default { open: (request) => ({ data: openRaster(request) }) } satisfies Reader;
