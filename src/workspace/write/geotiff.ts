import type { Raster } from "../../engine/raster.ts";
import type { WriteRequest } from "./writers.ts";

const OPTIONS = ["-co", "COMPRESS=DEFLATE", "-co", "BIGTIFF=IF_SAFER"];

export function writeGeoTiff({ engine, data, path }: WriteRequest<Raster>): void {
  // Unless told otherwise, GDAL tags any fourth 8-bit band as transparency.
  const alpha = data.bands.some((band) => band.colour === "Alpha") ? [] : ["-co", "ALPHA=UNSPECIFIED"];
  engine.gdal.translate(data.path, path, ["-of", "GTiff", "-co", "TILED=YES", ...OPTIONS, ...alpha]);
}

export function writeCog({ engine, data, path }: WriteRequest<Raster>): void {
  const resampling = `RESAMPLING=${data.hasClasses ? "NEAREST" : "AVERAGE"}`;
  engine.gdal.translate(data.path, path, ["-of", "COG", ...OPTIONS, "-co", resampling]);
}
