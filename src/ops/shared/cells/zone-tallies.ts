import type { Engine } from "../../../engine/engine.ts";
import type { Layer } from "../../../engine/layer.ts";
import type { Raster } from "../../../engine/raster.ts";
import { counted } from "../../../engine/wording.ts";
import { CellGround } from "./cell-ground.ts";
import { coverage } from "./coverage.ts";
import { inRows, OnGrid, type Part, reached } from "./on-grid.ts";
import { Tally } from "./tally.ts";

/** A share of a cell below this is rounding, and must not decide a minimum or a maximum. */
const SLIVER = 1e-6;

interface Zone {
  /** Its size in cells. */
  size: number;
  tally: Tally;
}

/** Tallies a band's cells for each polygon, by row id. The raster is read once, and only where there are zones. */
export function tallyZones(
  engine: Engine,
  layer: Layer,
  raster: Raster,
  band: number,
  byValue: boolean,
): Map<number, Zone> {
  const onGrid = new OnGrid(engine, layer, raster);
  const zones = new Map<number, Zone>();
  const parts: (Part & { zone: Zone })[] = [];
  const held = byValue ? { values: 0 } : undefined;
  let shapeless = 0;
  for (const { fid, shape } of layer.features()) {
    const polygons = shape?.only(2);
    const { parts: own, size } = polygons ? onGrid.laid(polygons) : { parts: [], size: 0 };
    if (!polygons) shapeless++;
    const zone = { size, tally: new Tally(held) };
    zones.set(fid, zone);
    for (const part of own) parts.push({ ...part, zone });
  }
  const ground = new CellGround(engine, raster);
  for (const strip of engine.windows(raster)) {
    const present = inRows(parts, strip);
    const window = reached(present, strip);
    if (!window) continue;
    const [cells, areas] = [raster.read(band, window), ground.areas(window)];
    for (const part of present) {
      const own = reached([part], window);
      if (!own) continue;
      const [left, top, width, height] = own;
      const shares = coverage([part], own);
      const { tally, size } = part.zone;
      const least = SLIVER * Math.min(1, size);
      for (let row = 0; row < height; row++) {
        const start = (top + row - window[1]) * window[2] + left - window[0];
        for (let column = 0; column < width; column++) {
          const share = shares[row * width + column]!;
          const value = cells[start + column]!;
          if (share > least && Number.isFinite(value)) tally.add(value, share, areas[start + column]!);
        }
      }
    }
  }
  if (shapeless)
    engine.report.note(`No values for ${counted(shapeless, "feature")} of ${layer.name} without a polygon.`);
  report(
    engine,
    [...zones.values()].filter(({ size }) => size !== 0),
    raster,
  );
  return zones;
}

function report(engine: Engine, zones: readonly Zone[], raster: Raster): void {
  const note = (among: readonly Zone[], text: (zones: string) => string) => {
    if (among.length > 0) engine.report.note(text(counted(among.length, "zone")));
  };
  const filled = zones.filter(({ tally }) => tally.count > 0);
  note(
    zones.filter(({ tally }) => tally.count === 0),
    (some) => `${raster.name} has no data in ${some} of ${zones.length}, which therefore got no values.`,
  );
  note(
    filled.filter(({ tally, size }) => tally.count < size * 0.999),
    (some) => `${raster.name} has data for only part of ${some}. The rest was left out.`,
  );
  note(
    filled.filter(({ size }) => size < 0.999),
    (some) => `Found ${some} smaller than a cell. Such a zone takes its values from the cells that it lies in.`,
  );
}
