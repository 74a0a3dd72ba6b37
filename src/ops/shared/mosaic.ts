import { type Box, emptyBox, extend } from "../../engine/box.ts";
import { sameCrs } from "../../engine/crs.ts";
import type { Engine } from "../../engine/engine.ts";
import { Failure } from "../../engine/failure.ts";
import type { Raster } from "../../engine/raster.ts";
import { listed } from "../../engine/wording.ts";
import { gridArgs } from "./regrid.ts";
import { warp } from "./warp.ts";

/** Corners this share of a cell apart are the same. */
const SLACK = 1e-3;

/** Where a raster lies on another's grid, in columns and rows. */
function placeOn(engine: Engine, input: Raster, grid: Raster): Box {
  const box = sameCrs(input.crs, grid.crs) ? input.box : engine.proj.moveBox(input.box, input.knownCrs, grid.knownCrs);
  if (!box)
    throw new Failure(
      `${input.name} has no place in the system of ${grid.name}. Reproject both to one that covers them.`,
    );
  const [left, , , top] = grid.box;
  const [across, down] = grid.cell;
  return [(box[0] - left) / across, (top - box[3]) / down, (box[2] - left) / across, (top - box[1]) / down];
}

/** The first raster's grid, grown to hold them all, so that none of its cells changes. */
export function mosaic(engine: Engine, inputs: readonly Raster[]): Raster {
  const first = inputs[0]!;
  const places = inputs.map((input) => placeOn(engine, input, first));
  const [left, top, right, bottom] = places
    .reduce((all, place) => extend(all, ...place), emptyBox())
    .map((side, index) => (index < 2 ? Math.floor(side + SLACK) : Math.ceil(side - SLACK))) as Box;
  const [x, y] = first.place(left, top);
  const [across, down] = first.cell;
  const grid = { width: right - left, height: bottom - top, crs: first.crs, transform: [x, across, 0, y, 0, -down] };
  const moved = inputs.filter(({ width, height, crs }, index) => {
    const [column, row] = places[index]!.map(Math.round) as Box;
    const aligned = [column, row, column + width, row + height];
    return !sameCrs(crs, first.crs) || places[index]!.some((side, at) => Math.abs(side - aligned[at]!) > SLACK);
  });
  const picked = moved.length === 0 || inputs.some((input) => !input.blends);
  engine.report.note(
    `The result has the cell size and system of ${first.name}. Where inputs overlap, the earlier one wins.`,
  );
  if (moved.length > 0) {
    const names = listed(moved.map((input) => input.name));
    engine.report.note(`Resampled ${names} to that grid ${picked ? "by nearest neighbour" : "bilinearly"}.`);
  }
  // Left to itself, GDAL widens the blend by a guess at the scale, which would blur even the first raster.
  const method = picked ? ["-r", "near"] : ["-r", "bilinear", "-wo", "XSCALE=1", "-wo", "YSCALE=1"];
  return warp(engine, inputs.toReversed(), [...gridArgs(grid), ...method]);
}
