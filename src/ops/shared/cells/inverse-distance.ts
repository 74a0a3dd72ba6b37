import type { Engine } from "../../../engine/engine.ts";
import type { Layer } from "../../../engine/layer.ts";
import type { Raster } from "../../../engine/raster.ts";
import type { Grid } from "../../../engine/raster-writer.ts";
import { counted } from "../../../engine/wording.ts";
import { CellGround } from "./cell-ground.ts";
import { arcOf } from "./earth.ts";
import { loadPoints } from "./load-sites.ts";
import { Nearest } from "./sites.ts";
import { sweep } from "./sweep.ts";

/** Nearer than this many metres, a point is at the cell's centre, and all but decides its value. */
const AT_CENTRE = 1e-6;

/** At each cell's centre, the mean of the nearest points' values, weighted by a negative power of their distance. */
export function inverseDistance(
  engine: Engine,
  layer: Layer,
  grid: Grid,
  { field, power, neighbours }: { field: string; power: number; neighbours: number },
): Raster {
  const { sites, values } = loadPoints(engine, layer, grid.crs!, field);
  if (sites.count < neighbours)
    engine.report.note(`Every cell was estimated from just ${counted(sites.count, "point")}.`);
  const nearest = new Nearest(sites, Math.min(neighbours, sites.count));
  const ground = new CellGround(engine, grid);
  const writer = engine.newRaster({ name: layer.name, grid, type: "Float32" });
  for (const window of engine.windows(grid)) {
    const cells = new Float64Array(window[2] * window[3]).fill(NaN);
    sweep(ground.places(window), window[2], sites, {
      narrow: nearest.narrow,
      visit(among, x, y, z, cell) {
        nearest.find(among, x, y, z);
        let sum = 0;
        let weights = 0;
        for (let i = 0; i < nearest.count; i++) {
          const distance = Math.max(AT_CENTRE, arcOf(Math.sqrt(nearest.squares[i]!)));
          const weight = power === 2 ? 1 / (distance * distance) : distance ** -power;
          sum += weight * values[nearest.sites[i]!]!;
          weights += weight;
        }
        cells[cell] = sum / weights;
      },
    });
    writer.write(window, cells);
  }
  return writer.finish();
}
