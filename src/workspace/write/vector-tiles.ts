import { WEB_MERCATOR } from "../../engine/crs.ts";
import { Failure } from "../../engine/failure.ts";
import type { Layer } from "../../engine/layer.ts";
import { figure } from "../../engine/wording.ts";
import { extensionOf } from "../paths.ts";
import { asText, fitted, NO_BINARY } from "./fit.ts";
import { exportLayer } from "./ogr.ts";
import { tileCount } from "./tile-range.ts";
import type { WriteRequest } from "./writers.ts";

/** The zoom is the highest up to this one at which the layer's box spans no more than so many tiles. */
const USUAL_ZOOM = 14;
const USUAL_TILES = 2000;
const MERCATOR_EDGE = 85.06;
/** The width of the world, in metres, over the positions that a tile has across. */
const STEP_AT_ZOOM_0 = 40_075_017 / 4096;

const LIMITS = [NO_BINARY, asText("date", "dates"), asText("datetime", "times")];

export function writeVectorTiles(request: WriteRequest<Layer>): void {
  const { engine, data, path } = request;
  const layer = fitted(engine, data, "A tile set", LIMITS, { required: true });
  const bounds = engine.proj.moveBox(layer.box, layer.knownCrs, engine.proj.wgs84);
  if (!bounds || bounds[1] > MERCATOR_EDGE || bounds[3] < -MERCATOR_EDGE) {
    throw new Failure(`${data.name} has nothing to draw between 85° south and 85° north. Save it as a GeoPackage.`);
  }
  let zoom = request.zoom ?? USUAL_ZOOM;
  while (request.zoom === undefined && tileCount(bounds, zoom) > USUAL_TILES) zoom--;
  engine.proj.recordShift(layer.crs, engine.proj.crs(WEB_MERCATOR));
  // Past its own limits, the driver drops features in silence.
  const settings = ["MINZOOM=0", `MAXZOOM=${zoom}`, "MAX_SIZE=1000000000", "MAX_FEATURES=100000000"];
  const driver = extensionOf(path) === "pmtiles" ? "PMTiles" : "MBTiles";
  exportLayer({ ...request, data: layer }, ["-f", driver, ...settings.flatMap((setting) => ["-dsco", setting])]);
  engine.report.note(
    `Vector tiles for zooms 0 to ${zoom}. They are for display: shapes are cut at the tiles' edges and rounded to ` +
      `${figure(STEP_AT_ZOOM_0 / 2 ** zoom, 2)} m or less, smaller ones are dropped, and heights are left out.`,
  );
  if (bounds[1] < -MERCATOR_EDGE || bounds[3] > MERCATOR_EDGE) engine.report.note("Tiles end at 85° north and south.");
}
