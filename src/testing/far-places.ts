import geographiclib from "geographiclib-geodesic";
import type { Raster } from "../engine/raster.ts";
import type { Desk } from "./desk.ts";

const EARTH = geographiclib.Geodesic.WGS84;

/** Places and systems where careless measures go wrong: EPSG code, longitude and latitude. */
export const FAR_PLACES = [
  [4326, 10.7, 60],
  [3857, 10.7, 60],
  [2263, -74, 40.7],
  [4326, 179.999, -17],
  [3857, 179.999, -17],
  [3413, 30, 89.995],
  [4326, 30, 89.995],
] as const;

/** The longitude and latitude so many metres from a place, on a bearing. */
export function away(longitude: number, latitude: number, bearing: number, metres: number): [number, number] {
  const { lon2, lat2 } = EARTH.Direct(latitude, longitude, bearing, metres);
  return [lon2!, lat2!];
}

/** Each cell's value, with the geodesic distance from its centre to each of some places. */
export function measuredCells(
  { engine }: Desk,
  { raster, cells }: { raster: Raster; cells: number[] },
  places: readonly (readonly [number, number])[],
): { value: number; distances: number[] }[] {
  const move = engine.proj.move(raster.knownCrs, engine.proj.wgs84);
  return cells.map((value, index) => {
    const xy = Float64Array.from(raster.place((index % raster.width) + 0.5, Math.floor(index / raster.width) + 0.5));
    move(xy);
    return { value, distances: places.map(([x, y]) => EARTH.Inverse(xy[1]!, xy[0]!, y, x).s12!) };
  });
}

/** Does something with rasters worked on a few cells at a time. */
export async function inWindows<Result>(
  { engine }: Desk,
  cells: number,
  action: () => Promise<Result>,
): Promise<Result> {
  const usual = engine.windowCells;
  engine.windowCells = cells;
  try {
    return await action();
  } finally {
    engine.windowCells = usual;
  }
}
