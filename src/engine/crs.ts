import type { Box } from "./box.ts";

export interface Crs {
  /** As "EPSG:4326", where the system has a code. */
  id?: string;
  name: string;
  wkt: string;
  /** True for longitude and latitude. */
  geographic: boolean;
  /** Metres in one unit of its coordinates; for degrees, at the equator. */
  unit: number;
}

export const WGS84 = "EPSG:4326";
export const WEB_MERCATOR = "EPSG:3857";
export const METRES_PER_DEGREE = 111_319.49;

/** An edge is straight only in its own system. Cut to this many metres, it bends by centimetres in another. */
export const EDGE_METRES = 1000;

export function sameCrs(a: Crs | undefined, b: Crs | undefined): boolean {
  return a?.id ? a.id === b?.id : a?.wkt === b?.wkt;
}

export function crsLabel(crs: Pick<Crs, "id" | "name">): string {
  return crs.id && crs.id !== crs.name ? `${crs.name} (${crs.id})` : crs.name;
}

/** The WGS 84 UTM zone at a place, or the polar system beyond UTM's reach. */
export function utmZoneAt(longitude: number, latitude: number): string {
  if (latitude > 84) return "EPSG:32661";
  if (latitude < -80) return "EPSG:32761";
  const zone = (Math.floor((longitude + 540) / 6) % 60) + 1;
  return `EPSG:${(latitude < 0 ? 32700 : 32600) + zone}`;
}

export function couldBeDegrees([west, south, east, north]: Box): boolean {
  // The outer cells of a world raster reach a little past the poles.
  return west >= -362 && east <= 362 && south >= -92 && north <= 92;
}
