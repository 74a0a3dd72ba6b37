import geographiclib from "geographiclib-geodesic";
import { radiiAt } from "../../engine/local-frame.ts";
import { apart, scaled, type Vector } from "./space-tree.ts";

const EARTH = geographiclib.Geodesic.WGS84;
const AXES_SQUARED = (1 - EARTH.f) ** 2;
const FLATTEST_RADIUS = radiiAt(90)[0];
/** Up to this many metres, a ball gives the ellipsoid's distance to a fraction of a millimetre. */
const SHORT = 20_000;

export const MEAN_RADIUS = 6_371_008.8;
export const RADIANS = Math.PI / 180;

/** A place on the ellipsoid, in metres from the Earth's centre. */
export function inSpace(longitude: number, latitude: number): Vector {
  const [radius] = radiiAt(latitude);
  const out = radius * Math.cos(latitude * RADIANS);
  const up = radius * AXES_SQUARED * Math.sin(latitude * RADIANS);
  return [out * Math.cos(longitude * RADIANS), out * Math.sin(longitude * RADIANS), up];
}

export const inDegrees = ([x, y, z]: Vector): [longitude: number, latitude: number] => [
  Math.atan2(y, x) / RADIANS,
  Math.atan2(z, AXES_SQUARED * Math.hypot(x, y)) / RADIANS,
];

/** The place on the ellipsoid above a point, such as the middle of a chord. */
export const onSurface = (point: Vector): Vector =>
  scaled(point, EARTH.a / Math.sqrt(point[0] ** 2 + point[1] ** 2 + point[2] ** 2 / AXES_SQUARED));

/** The shortest way over the ellipsoid between two places on it, in metres. */
export function groundDistance(a: Vector, b: Vector): number {
  const chord = apart(a, b);
  if (chord < SHORT) return chord + chord ** 3 / (24 * MEAN_RADIUS ** 2);
  const [from, to] = [inDegrees(a), inDegrees(b)];
  return EARTH.Inverse(from[1], from[0], to[1], to[0], geographiclib.Geodesic.DISTANCE).s12!;
}

/** No two places this far apart on the ground are farther apart in space. */
export const longestChord = (metres: number): number =>
  2 * FLATTEST_RADIUS * Math.sin(Math.min(Math.PI / 2, metres / (2 * FLATTEST_RADIUS)));
