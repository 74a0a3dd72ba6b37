import type { Crs } from "../../../engine/crs.ts";
import type { Engine } from "../../../engine/engine.ts";
import { radiiAt } from "../../../engine/local-frame.ts";

const RADIANS = Math.PI / 180;
const MEAN_RADIUS = 6_371_008.8;
const POLAR_SQUEEZE = 1 - 0.00669437999014;

/**
 * Turns interleaved x and y into x, y and z in metres from the Earth's centre, or NaN for what is not on the Earth.
 * Distances between these know no projection, pole or antimeridian.
 */
export function inSpace(engine: Engine, crs: Crs): (xy: ArrayLike<number>) => Float64Array {
  const toLonLat = engine.proj.lenientMove(crs, engine.proj.lonLatOf(crs));
  return (xy) => {
    const lonLat = Float64Array.from(xy);
    toLonLat(lonLat);
    const xyz = new Float64Array(1.5 * lonLat.length);
    for (let i = 0, at = 0; i < lonLat.length; i += 2) {
      const [longitude, latitude] = [lonLat[i]! * RADIANS, lonLat[i + 1]! * RADIANS];
      const [radius] = radiiAt(lonLat[i + 1]!);
      xyz[at++] = radius * Math.cos(latitude) * Math.cos(longitude);
      xyz[at++] = radius * Math.cos(latitude) * Math.sin(longitude);
      xyz[at++] = radius * POLAR_SQUEEZE * Math.sin(latitude);
    }
    return xyz;
  };
}

/** The way over the ground between two places that a straight line of this length joins. */
export function arcOf(chord: number): number {
  return chord < 1000 ? chord : 2 * MEAN_RADIUS * Math.asin(Math.min(1, chord / (2 * MEAN_RADIUS)));
}

export const chordOf = (arc: number): number => 2 * MEAN_RADIUS * Math.sin(arc / (2 * MEAN_RADIUS));

/** For each position: ground metres in one unit of x, the same for y, and square metres in one square unit. */
export function scalesAt(engine: Engine, crs: Crs, xy: ArrayLike<number>): Float64Array {
  const step = 20 / crs.unit;
  const offsets = [-step, 0, step, 0, 0, -step, 0, step];
  const around = new Float64Array(4 * xy.length).map((_, i) => xy[2 * (i >> 3) + (i % 2)]! + offsets[i % 8]!);
  const xyz = inSpace(engine, crs)(around);
  const scales = new Float64Array(1.5 * xy.length);
  const rate = (from: number) => (xyz[from + 3]! - xyz[from]!) / (2 * step);
  for (let at = 0; at < scales.length; at += 3) {
    const [a, b, c, d, e, f] = [0, 1, 2, 6, 7, 8].map((offset) => rate(4 * at + offset));
    scales[at] = Math.hypot(a!, b!, c!);
    scales[at + 1] = Math.hypot(d!, e!, f!);
    scales[at + 2] = Math.hypot(b! * f! - c! * e!, c! * d! - a! * f!, a! * e! - b! * d!);
  }
  return scales;
}

/** Square metres between the equator and a latitude, for one degree of longitude. */
export function areaUpTo(latitude: number): number {
  const eccentricity = Math.sqrt(1 - POLAR_SQUEEZE);
  const sin = Math.sin(Math.max(-90, Math.min(90, latitude)) * RADIANS);
  const strip = sin / (1 - (eccentricity * sin) ** 2) + Math.atanh(eccentricity * sin) / eccentricity;
  return (RADIANS * radiiAt(0)[0] ** 2 * POLAR_SQUEEZE * strip) / 2;
}
