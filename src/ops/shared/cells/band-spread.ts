import type { Engine } from "../../../engine/engine.ts";
import type { Raster } from "../../../engine/raster.ts";
import { Tally } from "./tally.ts";

const BINS = 1 << 20;

/** The statistics of a whole band, in which every cell with data counts once. */
export function tallyBand(engine: Engine, raster: Raster, band: number, byValue = false): Tally {
  const tally = new Tally(byValue ? { values: 0 } : undefined);
  for (const window of engine.windows(raster))
    for (const value of raster.read(band, window)) if (Number.isFinite(value)) tally.add(value, 1, 1);
  return tally;
}

/**
 * The quartiles, from a second reading into fine bins that each know their own lowest and highest value. They are
 * exact unless a rank falls inside a bin of unequal values, and `error` is then the most that one can be off.
 */
export function quartilesOf(
  engine: Engine,
  raster: Raster,
  band: number,
  tally: Tally,
): { values: number[]; error: number } {
  const min = tally.get("min")!;
  const width = tally.get("range")! / (BINS - 1) || 1;
  const counts = new Float64Array(BINS);
  const lows = new Float64Array(BINS).fill(Infinity);
  const highs = new Float64Array(BINS).fill(-Infinity);
  for (const window of engine.windows(raster)) {
    for (const value of raster.read(band, window)) {
      if (!Number.isFinite(value)) continue;
      const bin = Math.floor((value - min) / width);
      counts[bin]!++;
      if (value < lows[bin]!) lows[bin] = value;
      if (value > highs[bin]!) highs[bin] = value;
    }
  }
  let error = 0;
  const atRank = (rank: number) => {
    let [bin, place] = [0, rank];
    while (place >= counts[bin]!) place -= counts[bin++]!;
    const [low, high, last] = [lows[bin]!, highs[bin]!, counts[bin]! - 1];
    if (place > 0 && place < last) error = Math.max(error, high - low);
    return place === 0 ? low : low + ((high - low) * place) / last;
  };
  const values = [0.25, 0.5, 0.75].map((share) => {
    const rank = share * (tally.count - 1);
    const below = atRank(Math.floor(rank));
    return below + (rank % 1) * (atRank(Math.ceil(rank)) - below);
  });
  return { values, error };
}
