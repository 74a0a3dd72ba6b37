import { type Crs, EDGE_METRES } from "../../../engine/crs.ts";
import type { Engine } from "../../../engine/engine.ts";
import { Failure } from "../../../engine/failure.ts";
import type { Layer } from "../../../engine/layer.ts";
import { pathsOf, wkbPositions } from "../../../engine/wkb.ts";
import { counted } from "../../../engine/wording.ts";
import { inSpace } from "./earth.ts";
import { Sites } from "./sites.ts";

/** Places a layer's positions in space, on the datum of the grid that they are measured against. */
function placer(engine: Engine, layer: Layer, gridCrs: Crs): (xy: Float64Array) => Float64Array {
  const lonLat = engine.proj.lonLatOf(gridCrs);
  const [move, place] = [engine.proj.move(layer.knownCrs, lonLat), inSpace(engine, lonLat)];
  return (xy) => (move(xy), place(xy));
}

function refuseEmpty(sites: Sites, layer: Layer, what: string): void {
  if (sites.count === 0) throw new Failure(`${layer.name} has no ${what}. Choose another layer, or a wider filter.`);
}

/** A layer's points with their values of a field, or with 1. */
export function loadPoints(
  engine: Engine,
  layer: Layer,
  gridCrs: Crs,
  field?: string,
): { sites: Sites; values: number[] } {
  const place = placer(engine, layer, gridCrs);
  const sites = new Sites();
  const values: number[] = [];
  let [unplaced, blank, several] = [0, 0, 0];
  for (const { shape, values: own } of layer.features(field ? [field] : [])) {
    const points = shape?.only(0);
    const value = field ? Number(own[0] ?? NaN) : 1;
    if (!points) unplaced++;
    else if (!Number.isFinite(value)) blank++;
    else {
      const xyz = place(wkbPositions(points.wkb(2)));
      if (xyz.length > 3) several++;
      for (let point = 0; point < xyz.length / 3; point++) {
        sites.add(xyz, point);
        values.push(value);
      }
    }
  }
  if (unplaced) engine.report.note(`Left out ${counted(unplaced, "feature")} of ${layer.name} without a point.`);
  if (blank) engine.report.note(`Left out ${counted(blank, "point")} of ${layer.name} without a value of ${field}.`);
  if (several)
    engine.report.note(
      `Each point of ${counted(several, "multipoint")} counts by itself${field ? `, with the whole value of ${field}` : ""}.`,
    );
  refuseEmpty(sites, layer, field ? `points with a value of ${field}` : "points");
  return { sites, values };
}

/** A layer's points, lines and outlines, in stretches short enough to be straight on the ground. */
export function loadOutlines(engine: Engine, layer: Layer, gridCrs: Crs): Sites {
  const place = placer(engine, layer, gridCrs);
  const sites = new Sites();
  let unplaced = 0;
  for (const { shape } of layer.features()) {
    if (!shape) unplaced++;
    for (const path of shape
      ? pathsOf(
          shape
            .flat()
            .densified(EDGE_METRES / layer.knownCrs.unit)
            .geometry(),
        )
      : []) {
      const xyz = place(Float64Array.from(path.flat()));
      if (path.length === 1) sites.add(xyz, 0);
      for (let end = 1; end < path.length; end++) sites.add(xyz, end - 1, end);
    }
  }
  if (unplaced) engine.report.note(`Left out ${counted(unplaced, "feature")} of ${layer.name} without geometry.`);
  refuseEmpty(sites, layer, "features with geometry");
  return sites;
}
