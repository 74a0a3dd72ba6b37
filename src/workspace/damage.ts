import { type Box, isEmptyBox } from "../engine/box.ts";
import { couldBeDegrees, type Crs } from "../engine/crs.ts";
import type { Data, Engine } from "../engine/engine.ts";
import { Failure, ShapeFailure } from "../engine/failure.ts";
import { GdalFailure } from "../engine/gdal.ts";
import { wkbBox } from "../engine/wkb.ts";
import { brokeEngine, unreadable } from "./open.ts";
import { copyLayer } from "./read/ogr.ts";
import { checkPages } from "./read/whole.ts";

/** Some projections put a pole very far out. */
const FARTHEST_METRES = 250e6;

const isOnEarth = (box: Box, crs: Crs | undefined) =>
  !crs ||
  isEmptyBox(box) ||
  (crs.geographic ? couldBeDegrees(box) : box.every((side) => Math.abs(side) * crs.unit < FARTHEST_METRES));

function readThrough(engine: Engine, data: Data): void {
  if (data.kind === "layer") {
    checkPages(data.database);
    for (const { fid, wkb } of data.rows()) {
      if (wkb && !isOnEarth(wkbBox(wkb), data.crs))
        throw new Failure(
          `Its feature ${fid} has a coordinate far off the Earth. Mend it, or get a new copy of the file.`,
        );
    }
    // GDAL is stricter about the header of a shape.
    const names = data.fields.map(({ name }) => name);
    engine.disk.discard(copyLayer(engine, data.path, names, undefined, data.table));
  } else for (const window of engine.windows(data)) for (const band of data.bands.keys()) data.read(band + 1, window);
}

/**
 * A GeoPackage or a TIFF is read in place, so its damage shows only in the middle of some work, and in an engine's
 * words. Gives the error that names the damaged input, if that is what `error` came from.
 */
export function damageBehind(engine: Engine, error: unknown, inputs: ReadonlyMap<string, Data>): Error | undefined {
  const isForeseen = error instanceof Failure && !(error instanceof GdalFailure) && !(error instanceof ShapeFailure);
  if (isForeseen || engine.disk.fault || brokeEngine(error)) return undefined;
  for (const [id, data] of inputs) {
    try {
      readThrough(engine, data);
    } catch (cause) {
      return unreadable(id, cause);
    }
  }
  return undefined;
}
