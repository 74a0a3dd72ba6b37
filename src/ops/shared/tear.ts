import type { Position } from "geojson";
import { longSide } from "../../engine/box.ts";
import type { Crs } from "../../engine/crs.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Ground } from "../../engine/ground.ts";
import type { Shape } from "../../engine/shape.ts";
import { type Move, pathsOf, typeCode, wkbBox } from "../../engine/wkb.ts";

/** Edges are followed in steps of this length, */
const STEP_METRES = 10_000;
/** and a step that lands this far away has gone off one side of the map and come in at the other. */
const LEAP_METRES = 2_000_000;
/** Or a projection may put a cut end on the wrong side. */
const HAIR_DEGREES = 1e-9;

/** Makes longitudes run on past the map's side, instead of leaping back. */
function unwrapped(path: Position[], centre: number): Position[] {
  let last = centre;
  return path.map(([longitude, ...rest]) => [
    (last = longitude! + 360 * Math.round((last - longitude!) / 360)),
    ...rest,
  ]);
}

/**
 * Moves lines and polygons that cross the tear of the target's map, such as the antimeridian. Moved corner by corner,
 * they would be smeared across the whole map, and every later measure of them would be wrong.
 */
export class TearCutter {
  private readonly ground: Ground;
  private readonly centre: number;
  private readonly move: Move;
  private readonly toLonLat: Move;

  constructor(
    private readonly engine: Engine,
    private readonly from: Crs,
    private readonly to: Crs,
  ) {
    const { proj } = engine;
    this.ground = engine.ground(to);
    this.centre = proj.centralMeridian(to);
    this.move = proj.lenientMove(from, to);
    this.toLonLat = proj.move(from, proj.lonLatOf(to));
  }

  /** A geometry in pieces on both sides of the map, or undefined if `moved`, its plain image, is right. */
  cut(wkb: Uint8Array, moved: Uint8Array): Uint8Array | undefined {
    const { engine, from, to } = this;
    const isWide = (bytes: Uint8Array, { unit }: Crs) => longSide(wkbBox(bytes)) * unit > LEAP_METRES;
    if (!this.ground.torn || typeCode(wkb) % 1000 === 1 || !(isWide(moved, to) || isWide(wkb, from))) return undefined;
    const { geos } = engine;
    return geos.scope(() => {
      const parts = geos.fromWkb(wkb).repaired().parts();
      const cuts = parts.map((part) => this.cutPart(part.densified(STEP_METRES / from.unit)));
      if (cuts.every((cut) => !cut)) return undefined;
      const pieces = parts.flatMap((part, index) => cuts[index] ?? part.moved(this.move));
      const alike = pieces.every(({ dimension }) => dimension === pieces[0]!.dimension);
      return (alike && pieces.length > 0 ? geos.multi(pieces) : geos.collect(pieces)).repaired().wkb();
    });
  }

  private cutPart(part: Shape): Shape[] | undefined {
    const leaps = (path: Position[]) =>
      path.some(([x], at) => at > 0 && Math.abs(x! - path[at - 1]![0]!) * this.to.unit > LEAP_METRES);
    if (!pathsOf(part.moved(this.move).geometry()).some(leaps)) return undefined;
    const paths = pathsOf(part.moved(this.toLonLat).geometry()).map((path) => unwrapped(path, this.centre));
    if (part.dimension === 1) return this.cutLine(paths[0]!);
    return paths
      .map((ring) => this.cutRing(ring))
      .reduce((polygon, hole) => polygon.difference(hole))
      .parts();
  }

  private cutRing(ring: Position[]): Shape {
    const [first, last] = [ring[0]!, ring.at(-1)!];
    // A ring that ends a whole turn from its start goes round a pole, and is closed along the map's top or bottom.
    const pole = 90 * Math.sign(ring.reduce((sum, [, latitude]) => sum + latitude!, 0));
    const closed =
      Math.abs(last[0]! - first[0]!) > 180
        ? [...ring, last.with(1, pole), first.with(1, pole), first]
        : [...ring.slice(0, -1), first];
    const polygon = this.engine.geos.from({ type: "Polygon", coordinates: [closed] });
    return this.ground.cutAtTear(polygon.densified(1).repaired()).repaired();
  }

  /** By hand, since an overlay would drop the stretches that a track covers twice. */
  private cutLine(path: Position[]): Shape[] {
    const turnOf = ([longitude]: Position) => Math.round((longitude! - this.centre) / 360);
    const reach = this.to.geographic ? 180 : 180 - HAIR_DEGREES;
    const onMap = (position: Position, turn: number) =>
      position.with(0, Math.min(this.centre + reach, Math.max(this.centre - reach, position[0]! - 360 * turn)));
    const pieces: Position[][] = [[]];
    for (const [at, position] of path.entries()) {
      const before = path[at - 1] ?? position;
      const [left, turn] = [turnOf(before), turnOf(position)];
      if (left !== turn) {
        const share = (this.centre + 180 * (left + turn) - before[0]!) / (position[0]! - before[0]!);
        const crossing = before.map((value, axis) => value + share * (position[axis]! - value));
        pieces.at(-1)!.push(onMap(crossing, left));
        pieces.push([onMap(crossing, turn)]);
      }
      pieces.at(-1)!.push(onMap(position, turn));
    }
    return pieces
      .map((coordinates) => this.engine.geos.from({ type: "LineString", coordinates }).moved(this.ground.fromLonLat))
      .filter((line) => line.planeLength > 0);
  }
}
