import type { Position } from "geojson";
import { centreOf } from "../../engine/box.ts";
import { EDGE_METRES } from "../../engine/crs.ts";
import type { Geos } from "../../engine/geos.ts";
import type { Ground } from "../../engine/ground.ts";
import type { Shape } from "../../engine/shape.ts";
import { pathsOf, wkbPositions } from "../../engine/wkb.ts";

const RADIANS = Math.PI / 180;
/** A polygon wider than this is weighed in pieces, since a frame's areas grow away from its middle. */
const PIECE_METRES = 400_000;

type Weigh = (lonLat: ArrayLike<number>, weight: number) => void;

function weighPolygon(geos: Geos, ground: Ground, polygon: Shape, weigh: Weigh, edge = EDGE_METRES): void {
  geos.scope(() => {
    if (!ground.isWide(polygon, PIECE_METRES)) {
      const frame = ground.frameAround(polygon);
      const flat = ground.toFrame(polygon, frame, edge);
      const centre = wkbPositions(flat.derive("GetCentroid").wkb(2));
      frame.toLonLat(centre);
      if (centre.length > 0) weigh(centre, flat.planeArea);
      return;
    }
    const [west, south, east, north] = polygon.box;
    const [x, y] = centreOf(polygon.box);
    const upright = east - west > north - south;
    const first = geos.rectangle(upright ? [west, south, x, north] : [west, south, east, y]);
    for (const half of [polygon.intersection(first), polygon.difference(first)]) {
      const piece = half.only(2);
      if (piece) weighPolygon(geos, ground, piece, weigh, 10 * EDGE_METRES);
    }
  });
}

/** The centre of mass on the Earth, of a shape's area, or else its length, or else its points. */
export function groundCentre(geos: Geos, ground: Ground, whole: Shape): Position {
  const shape = whole.only(whole.dimension) ?? whole;
  if (shape.dimension === 0 && shape.parts().length === 1) return pathsOf(shape.geometry())[0]![0]!;
  // Directions from the Earth's middle can be averaged, where longitudes cannot.
  let [x, y, z] = [0, 0, 0];
  const weigh: Weigh = (lonLat, weight) => {
    const [longitude, latitude] = [lonLat[0]! * RADIANS, lonLat[1]! * RADIANS];
    x += weight * Math.cos(latitude) * Math.cos(longitude);
    y += weight * Math.cos(latitude) * Math.sin(longitude);
    z += weight * Math.sin(latitude);
  };
  if (shape.dimension === 2) weighPolygon(geos, ground, shape.flat(), weigh);
  else {
    for (const path of ground.pathsInDegrees(shape)) {
      if (path.length === 1) weigh(path[0]!, 1);
      for (let end = 1; end < path.length; end++) {
        const length = ground.between(path[end - 1]!, path[end]!);
        weigh(path[end - 1]!, length);
        weigh(path[end]!, length);
      }
    }
  }
  const longitude = Math.atan2(y, x) / RADIANS;
  const eastward = longitude < 0 && ground.crs.geographic && ground.middleFor(shape) === 180;
  const centre = Float64Array.of(eastward ? longitude + 360 : longitude, Math.atan2(z, Math.hypot(x, y)) / RADIANS);
  ground.fromLonLat(centre);
  return [...centre];
}
