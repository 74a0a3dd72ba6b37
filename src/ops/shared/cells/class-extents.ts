import type { Engine } from "../../../engine/engine.ts";
import { Failure } from "../../../engine/failure.ts";
import type { Layer } from "../../../engine/layer.ts";
import type { Raster } from "../../../engine/raster.ts";
import { figure } from "../../../engine/wording.ts";
import { loadShapes } from "../overlay.ts";
import { CellGround } from "./cell-ground.ts";
import { continuous, surveyClasses } from "./classes.ts";
import type { Extent } from "./tally.ts";
import { tallyZones } from "./zone-tallies.ts";

/** The extent of each class in a whole raster, lowest code first. */
export function classesOf(engine: Engine, raster: Raster): Extent[] {
  surveyClasses(engine, raster);
  const ground = new CellGround(engine, raster);
  const classes = new Map<number, Extent>();
  let blank = 0;
  for (const window of engine.windows(raster)) {
    const [cells, areas] = [raster.read(1, window), ground.areas(window)];
    let extent: Extent = { value: NaN, cells: 0, area: 0 };
    for (let i = 0; i < cells.length; i++) {
      const value = cells[i]!;
      if (Number.isNaN(value)) {
        blank++;
        continue;
      }
      if (value !== extent.value)
        extent = classes.get(value) ?? classes.set(value, { value, cells: 0, area: 0 }).get(value)!;
      extent.cells++;
      extent.area += areas[i]!;
    }
  }
  if (blank) engine.report.note(`Cells without data (${figure(blank)}) count toward no class and no share.`);
  return [...classes.values()].toSorted((a, b) => a.value - b.value);
}

/** The same for each polygon, by row id. */
export function classesIn(engine: Engine, raster: Raster, zones: Layer): Map<number, Extent[]> {
  // The zones may be a small part of a national raster, so it is read through only in case of doubt.
  if (!raster.hasClasses) surveyClasses(engine, raster);
  const found = new Map<number, Extent[]>();
  for (const [fid, { tally }] of tallyZones(engine, zones, raster, 1, true)) {
    const { extents } = tally;
    if (!extents.every(({ value }) => Number.isInteger(value))) throw new Failure(continuous(raster.name));
    found.set(fid, extents);
  }
  return found;
}

/** The same for all of a layer's polygons together. Ground under several of them counts once. */
export function classesWithin(engine: Engine, raster: Raster, layer: Layer): Extent[] {
  const shapes = loadShapes(engine, layer, layer.knownCrs).flatMap(({ shape }) => shape.only(2) ?? []);
  if (shapes.length === 0) throw new Failure(`${layer.name} has no polygons. Choose another layer, or a wider filter.`);
  const writer = engine.newLayer({ name: layer.name, crs: layer.knownCrs, geometry: "polygon" });
  writer.add(engine.geos.union(shapes));
  return [...classesIn(engine, raster, writer.finish()).values()].flat();
}
