import type { Geometry, Position } from "geojson";
import type { Engine } from "../../engine/engine.ts";
import { Failure } from "../../engine/failure.ts";
import { latitudeOf, onMiddleWorld, squareY } from "../globe.ts";

export type DrawnKind = "points" | "line" | "area";

/** Over so many degrees, an edge is the same to a few centimetres whichever system it is straight in. */
const STEP = 0.01;
const MOST_PIECES = 2000;

/** Follows edges that are straight on the map. */
function densified(corners: Position[]): Position[] {
  return corners.flatMap((to, at) => {
    const [x0, y0, x1, y1] = [...(corners[at - 1] ?? to), ...to] as [number, number, number, number];
    const pieces = Math.min(MOST_PIECES, Math.ceil(Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0)) / STEP));
    const shares = Array.from({ length: Math.max(0, pieces - 1) }, (_, cut) => (cut + 1) / pieces);
    const latitudeAt = (share: number) => latitudeOf(squareY(y0) + share * (squareY(y1) - squareY(y0)));
    return [...shares.map((share) => [x0 + share * (x1 - x0), latitudeAt(share)]), to];
  });
}

/** The features that clicks on the map stand for: valid, and cut at the antimeridian. */
export function drawnGeometries(engine: Engine, kind: DrawnKind, corners: Position[]): Geometry[] {
  if (kind === "points") return corners.map((corner) => ({ type: "Point", coordinates: onMiddleWorld([corner])[0]! }));
  const path = densified(onMiddleWorld(kind === "area" ? [...corners, corners[0]!] : corners));
  const { geos, proj } = engine;
  return geos.scope(() => {
    const drawn = geos.from(
      kind === "area" ? { type: "Polygon", coordinates: [path] } : { type: "LineString", coordinates: path },
    );
    const shape = drawn.repaired().only(kind === "area" ? 2 : 1);
    if (!shape) throw new Failure("That outline encloses nothing. Draw it again.");
    return [engine.ground(proj.wgs84).cutAtTear(shape).geometry()];
  });
}
