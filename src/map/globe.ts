/** Paths here are interleaved x and y. On the map's square, x runs east and y south, both from 0 to 1. */

/** Where Web Mercator ends. */
export const LAST_LATITUDE = 85.051129;

export const clampLatitude = (latitude: number): number => Math.max(-LAST_LATITUDE, Math.min(LAST_LATITUDE, latitude));

export const squareX = (longitude: number): number => longitude / 360 + 0.5;

export const squareY = (latitude: number): number =>
  0.5 - Math.atanh(Math.sin((clampLatitude(latitude) * Math.PI) / 180)) / (2 * Math.PI);

/**
 * A path in degrees that runs on past 180 where it would leap across the map. A ring that goes right round the Earth
 * is closed along the nearer pole. Positions that have no place on the Earth are left out.
 */
export function unwrapped(lonLat: ArrayLike<number>, ring: boolean): number[] {
  const path: number[] = [];
  let latitudes = 0;
  for (let i = 0; i < lonLat.length; i += 2) {
    const longitude = lonLat[i]!;
    const latitude = lonLat[i + 1]!;
    if (!Number.isFinite(longitude + latitude)) continue;
    const turns = path.length > 0 ? Math.round((path[path.length - 2]! - longitude) / 360) : 0;
    path.push(longitude + 360 * turns, latitude);
    latitudes += latitude;
  }
  if (ring && Math.abs(path.at(-2)! - path[0]!) > 180) {
    const pole = latitudes < 0 ? -90 : 90;
    path.push(path.at(-2)!, pole, path[0]!, pole, path[0]!, path[1]!);
  }
  return path;
}
