import type { Position } from "geojson";
import geographiclib from "geographiclib-geodesic";
import { figure } from "../engine/wording.ts";
import { type Segment, segmentsMeet } from "./segments.ts";

const { Geodesic } = geographiclib;
const EARTH = Geodesic.WGS84;
const STEP_METRES = 50_000;
const MOST_STEPS = 48;

export interface Measurement {
  /** In metres, from the first corner to the last. */
  length: number;
  /** What the outline encloses once it is closed. Absent with under three corners, or if it crosses itself. */
  enclosed?: { area: number; perimeter: number };
}

/** The shortest way over the ground through some corners, with longitudes that run on past 180. */
export function geodesicPath(corners: readonly Position[]): Position[] {
  const path = corners.slice(0, 1);
  for (const [longitude, latitude] of corners.slice(1)) {
    const from = path.at(-1)!;
    const { s12, azi1 } = EARTH.Inverse(from[1]!, from[0]!, latitude!, longitude!);
    const steps = Math.min(MOST_STEPS, Math.ceil(s12! / STEP_METRES));
    for (let step = 1; step <= steps; step++) {
      const to = EARTH.Direct(
        from[1]!,
        from[0]!,
        azi1!,
        (s12! * step) / steps,
        Geodesic.STANDARD | Geodesic.LONG_UNROLL,
      );
      path.push([to.lon2!, to.lat2!]);
    }
  }
  return path;
}

function crossesItself(corners: readonly Position[]): boolean {
  const ring = geodesicPath([...corners, corners[0]!]);
  const edges = ring.slice(1).map((to, at) => [...ring[at]!, ...to] as Segment);
  return edges.some((edge, at) =>
    edges.slice(at + 2, at === 0 ? -1 : undefined).some((other) => segmentsMeet(edge, other)),
  );
}

/** On the WGS 84 ellipsoid. */
export function measureCorners(corners: readonly Position[]): Measurement {
  const trace = (open: boolean) => {
    const outline = EARTH.Polygon(open);
    for (const [longitude, latitude] of corners) outline.AddPoint(latitude!, longitude!);
    return outline.Compute(false, true);
  };
  const length = trace(true).perimeter;
  if (corners.length < 3 || crossesItself(corners)) return { length };
  const { area, perimeter } = trace(false);
  return { length, enclosed: { area: Math.abs(area!), perimeter } };
}

export const lengthText = (metres: number): string =>
  metres < 1000 ? `${figure(metres, 3)} m` : `${figure(metres / 1000, 4)} km`;

export function areaText(squareMetres: number): string {
  if (squareMetres < 1e4) return `${figure(squareMetres, 3)} m²`;
  return squareMetres < 1e6 ? `${figure(squareMetres / 1e4, 3)} ha` : `${figure(squareMetres / 1e6, 4)} km²`;
}
