import type { Crs } from "../../../engine/crs.ts";
import type { Engine } from "../../../engine/engine.ts";
import type { Window } from "../../../engine/raster.ts";
import type { Grid } from "../../../engine/raster-writer.ts";
import { areaUpTo, inSpace, scalesAt } from "./earth.ts";

/** Places are projected exactly this far apart, and blended in between. That puts them within centimetres. */
const PLACE_METRES = 500;
/** The same for a cell's area, which changes far more slowly. */
const AREA_METRES = 10_000;

/** Where the cells of a north-up grid are on the Earth, and how large. */
export class CellGround {
  private readonly crs: Crs;

  constructor(
    private readonly engine: Engine,
    private readonly grid: Grid,
  ) {
    this.crs = grid.crs!;
  }

  /** The x, y and z of each cell's centre, as `inSpace` gives them. */
  places(window: Window): Float64Array {
    return this.blended(window, PLACE_METRES, 3, inSpace(this.engine, this.crs));
  }

  /** Square metres in each cell. */
  areas(window: Window): Float64Array {
    const [, across, , north, , down] = this.grid.transform as number[];
    const [, top, width, height] = window;
    if (this.crs.geographic) {
      const areas = new Float64Array(width * height);
      const upTo = (row: number) => areaUpTo(north! + (top + row) * down!);
      for (let row = 0; row < height; row++)
        areas.fill(Math.abs(across! * (upTo(row) - upTo(row + 1))), row * width, (row + 1) * width);
      return areas;
    }
    return this.blended(window, AREA_METRES, 1, (xy) =>
      scalesAt(this.engine, this.crs, xy)
        .filter((_, index) => index % 3 === 2)
        // Only world maps have corners that are not on the Earth, and those are nearly all equal-area.
        .map((scale) => Math.abs(across! * down!) * (Number.isNaN(scale) ? this.crs.unit ** 2 : scale)),
    );
  }

  /** Works `exact` out on a lattice that is tied to the grid, not to the window, so that windows change nothing. */
  private blended(
    [left, top, width, height]: Window,
    metres: number,
    channels: number,
    exact: (xy: number[]) => Float64Array,
  ): Float64Array {
    const [west, across, , north, , down] = this.grid.transform as number[];
    const step = Math.max(1, Math.floor(metres / (Math.max(across!, -down!) * this.crs.unit)));
    const columns = axis(left, width, step, this.grid.width);
    const rows = axis(top, height, step, this.grid.height);
    const nodes = rows.nodes.map((row) =>
      exact(columns.nodes.flatMap((column) => [west! + (column + 0.5) * across!, north! + (row + 0.5) * down!])),
    );
    const values = new Float64Array(width * height * channels);
    for (let row = 0, at = 0; row < height; row++) {
      const [index, share] = [rows.before[row]!, rows.share[row]!];
      const above = nodes[index]!;
      const line = share ? above.map((value, i) => value + share * (nodes[index + 1]![i]! - value)) : above;
      for (let column = 0; column < width; column++) {
        const part = columns.share[column]!;
        for (let i = columns.before[column]! * channels, end = i + channels; i < end; i++)
          values[at++] = part ? line[i]! + part * (line[i + channels]! - line[i]!) : line[i]!;
      }
    }
    return values;
  }
}

/** The lattice's cells along one side of a window; for each cell, the node before it and how far past that it is. */
function axis(start: number, length: number, step: number, size: number) {
  const first = Math.floor(start / step);
  const count = Math.ceil((start + length - 1) / step) - first + 1;
  const nodes = Array.from({ length: count }, (_, index) => Math.min((first + index) * step, size - 1));
  const before = Int32Array.from({ length }, (_, cell) => Math.floor((start + cell) / step) - first);
  const share = Float64Array.from(before, (index, cell) => {
    const past = start + cell - nodes[index]!;
    return past && past / (nodes[index + 1]! - nodes[index]!);
  });
  return { nodes, before, share };
}
