import { crsLabel, WEB_MERCATOR } from "../../engine/crs.ts";
import { flag } from "../args/simple.ts";
import { Problem, type Scope, type Source } from "../scope.ts";

export const GRID_FLAG = flag("Measure on the map grid, as a survey plan does, and not on the ground");

export const measuredOn = (grid: boolean | undefined): string => (grid ? "on the map grid" : "on the ground");

/** Grid measures are what a survey plan states. They need a grid, and mean little on a world map. */
export function checkGrid({ crs, label }: Source, scope: Scope): void {
  if (crs?.geographic)
    throw new Problem(`${label} is in degrees, so it has no grid to measure on. Reproject it to the grid first.`);
  if (crs?.id === WEB_MERCATOR)
    scope.caution(`The grid of ${crsLabel(crs)} is much larger than the ground, except near the equator.`);
}
