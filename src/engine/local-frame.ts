import type { Move } from "./wkb.ts";

const EQUATORIAL_RADIUS = 6_378_137;
const ECCENTRICITY_SQUARED = 0.00669437999014;
const RADIANS = Math.PI / 180;

/** Metres in one radian eastwards (along the prime vertical) and northwards, at a latitude. */
export function radiiAt(latitude: number): [east: number, north: number] {
  const w = 1 - ECCENTRICITY_SQUARED * Math.sin(latitude * RADIANS) ** 2;
  return [EQUATORIAL_RADIUS / Math.sqrt(w), (EQUATORIAL_RADIUS * (1 - ECCENTRICITY_SQUARED)) / w ** 1.5];
}

/**
 * A plane in metres around one place: an azimuthal equidistant projection, scaled by the ellipsoid's two radii there.
 * Its formulas are closed, so a frame for each feature is cheap. Within 100 km it is true to 2 parts in 10,000.
 */
export class LocalFrame {
  private readonly sin: number;
  private readonly cos: number;
  private readonly radii: [number, number];

  constructor(
    readonly longitude: number,
    readonly latitude: number,
  ) {
    this.sin = Math.sin(latitude * RADIANS);
    this.cos = Math.cos(latitude * RADIANS);
    this.radii = radiiAt(latitude);
  }

  /** Centred among positions in degrees, which may lie on both sides of the antimeridian. */
  static around(lonLat: Float64Array): LocalFrame {
    let [x, y, z] = [0, 0, 0];
    for (let i = 0; i < lonLat.length; i += 2) {
      const cos = Math.cos(lonLat[i + 1]! * RADIANS);
      x += cos * Math.cos(lonLat[i]! * RADIANS);
      y += cos * Math.sin(lonLat[i]! * RADIANS);
      z += Math.sin(lonLat[i + 1]! * RADIANS);
    }
    return new LocalFrame(Math.atan2(y, x) / RADIANS, Math.atan2(z, Math.hypot(x, y)) / RADIANS);
  }

  readonly toPlane: Move = (xy) => {
    for (let i = 0; i < xy.length; i += 2) {
      const turn = (xy[i]! - this.longitude) * RADIANS;
      const sin = Math.sin(xy[i + 1]! * RADIANS);
      const cos = Math.cos(xy[i + 1]! * RADIANS);
      const east = cos * Math.sin(turn);
      const north = this.cos * sin - this.sin * cos * Math.cos(turn);
      const chord = Math.sqrt(east * east + north * north);
      const stretch = chord === 0 ? 1 : Math.atan2(chord, this.sin * sin + this.cos * cos * Math.cos(turn)) / chord;
      xy[i] = east * stretch * this.radii[0];
      xy[i + 1] = north * stretch * this.radii[1];
    }
  };

  /** Longitudes run on from the centre's, past 180 degrees if need be. */
  readonly toLonLat: Move = (xy) => {
    for (let i = 0; i < xy.length; i += 2) {
      const x = xy[i]! / this.radii[0];
      const y = xy[i + 1]! / this.radii[1];
      const angle = Math.sqrt(x * x + y * y);
      const shrink = angle === 0 ? 1 : Math.sin(angle) / angle;
      const east = x * shrink;
      const out = this.cos * Math.cos(angle) - this.sin * y * shrink;
      const up = this.sin * Math.cos(angle) + this.cos * y * shrink;
      xy[i] = this.longitude + Math.atan2(east, out) / RADIANS;
      xy[i + 1] = Math.atan2(up, Math.sqrt(east * east + out * out)) / RADIANS;
    }
  };

  /** Where the nearer pole lies on the plane's y axis. */
  get pole(): number {
    return ((this.latitude < 0 ? -90 : 90) - this.latitude) * RADIANS * this.radii[1];
  }
}
