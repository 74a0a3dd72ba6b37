import { LocalFrame, radiiAt } from "../../engine/local-frame.ts";
import type { Move } from "../../engine/wkb.ts";
import { RADIANS } from "./globe.ts";

const E2 = 0.00669437999014;
/** Of the ball that has the ellipsoid's area. */
const RADIUS = 6_371_007.181;
/** The weights of sin 2φ, sin 4φ and sin 6φ. Unlike the closed form, the series keeps its digits at a pole. */
const TERMS = [
  -(E2 / 3 + (31 * E2 ** 2) / 180 + (59 * E2 ** 3) / 560),
  (17 * E2 ** 2) / 360 + (61 * E2 ** 3) / 1260,
  (-383 * E2 ** 3) / 45_360,
];

/** The latitude on that ball which has as much ground to its south (the authalic latitude). */
const onBall = (latitude: number) =>
  TERMS.reduce((sum, term, i) => sum + (term * Math.sin(2 * (i + 1) * latitude * RADIANS)) / RADIANS, latitude);

function offBall(authalic: number): number {
  let latitude = authalic;
  for (let turn = 0; turn < 5; turn++) latitude += authalic - onBall(latitude);
  return latitude;
}

/** Moves between a frame's plane and Lambert's equal-area plane of the ellipsoid, which has the same centre. */
export function equalAreaPlane(frame: LocalFrame): { fromFrame: Move; toFrame: Move } {
  const ball = new LocalFrame(frame.longitude, onBall(frame.latitude));
  const [east, north] = radiiAt(ball.latitude);
  // The ball squeezes the ground one way and stretches it the other. This undoes that at the centre.
  const slope = (onBall(frame.latitude + 0.001) - onBall(frame.latitude - 0.001)) / 0.002;
  const widening = (RADIUS * slope) / radiiAt(frame.latitude)[1];
  const [wide, tall] = [RADIUS * widening, RADIUS / widening];
  return {
    fromFrame(xy) {
      frame.toLonLat(xy);
      for (let i = 1; i < xy.length; i += 2) xy[i] = onBall(xy[i]!);
      ball.toPlane(xy);
      for (let i = 0; i < xy.length; i += 2) {
        const [x, y] = [xy[i]! / east, xy[i + 1]! / north];
        const angle = Math.hypot(x, y);
        const shrink = angle === 0 ? 1 : (2 * Math.sin(angle / 2)) / angle;
        xy[i] = x * shrink * wide;
        xy[i + 1] = y * shrink * tall;
      }
    },
    toFrame(xy) {
      for (let i = 0; i < xy.length; i += 2) {
        const [x, y] = [xy[i]! / wide, xy[i + 1]! / tall];
        const chord = Math.hypot(x, y);
        const stretch = chord === 0 ? 1 : (2 * Math.asin(Math.min(1, chord / 2))) / chord;
        xy[i] = x * stretch * east;
        xy[i + 1] = y * stretch * north;
      }
      ball.toLonLat(xy);
      for (let i = 1; i < xy.length; i += 2) xy[i] = offBall(xy[i]!);
      frame.toPlane(xy);
    },
  };
}
