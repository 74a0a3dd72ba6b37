import { type Box, centreOf, extend, grown, holds, longSide, overlaps } from "../../engine/box.ts";
import type { Geos } from "../../engine/geos.ts";
import { BoxIndex } from "../../engine/shape-index.ts";
import { eachEdge, isPolygonal, wkbBox } from "../../engine/wkb.ts";
import { Interiors } from "./interiors.ts";

/** A polygon of fewer bytes, about 150 corners, cuts quickly enough as it is. */
const LIGHT = 2400;
const DEEPEST = 12;

export interface Cutter {
  fid: number;
  wkb: Uint8Array;
}

/** The part of a polygon in and around a box. Null if it has none there. */
interface Tile {
  box: Box;
  wkb: Uint8Array | null;
  quarters: Tile[];
}

/** The valid, flat shapes that a layer is cut with, ready to be handed to workers along with its features. */
export class Cutters {
  private readonly index: BoxIndex<Cutter>;
  private readonly interiors: Interiors<Cutter>;
  private readonly tiles = new Map<Cutter, Tile>();

  constructor(
    private readonly geos: Geos,
    all: readonly Cutter[],
    /** About how many features will be cut. */
    count: number,
  ) {
    this.index = new BoxIndex(all, ({ wkb }) => wkbBox(wkb));
    this.interiors = new Interiors(
      all.map(({ wkb }) => wkb),
      count,
      (x, y) =>
        geos.scope(() => this.near([x, y, x, y]).filter(({ wkb }) => geos.fromWkb(wkb).intersects(geos.point(x, y)))),
    );
  }

  /** Those that cover a box, if it is clear of all edges. */
  over(box: Box): readonly Pick<Cutter, "fid">[] | undefined {
    return this.interiors.over(box);
  }

  /** Those that may meet a box, in the order they were given. Of a detailed one, only the part around the box. */
  near(box: Box): Cutter[] {
    return this.index.search(box).flatMap((cutter) => {
      if (cutter.wkb.length < LIGHT || !isPolygonal(cutter.wkb)) return cutter;
      const wkb = this.partAround(cutter, box);
      return wkb ? { fid: cutter.fid, wkb } : [];
    });
  }

  /** A cut takes as long as the cutter has corners, so that is quartered again and again, as it is needed. */
  private partAround(cutter: Cutter, box: Box): Uint8Array | null {
    if (!this.tiles.has(cutter)) this.tiles.set(cutter, { box: wkbBox(cutter.wkb), wkb: cutter.wkb, quarters: [] });
    let tile = this.tiles.get(cutter)!;
    const [x, y] = centreOf(box);
    let [west, south, east, north] = tile.box;
    for (let depth = 0; depth < DEEPEST && tile.wkb && tile.wkb.length >= LIGHT; depth++) {
      const [middleX, middleY] = centreOf([west, south, east, north]);
      [west, east] = x < middleX ? [west, middleX] : [middleX, east];
      [south, north] = y < middleY ? [south, middleY] : [middleY, north];
      // Quarters overlap, so that a small feature on their border still fits in one.
      const quarter = grown([west, south, east, north], longSide([west, south, east, north]) / 8);
      if (!holds(quarter, box)) break;
      tile = tile.quarters[+(x < middleX) + 2 * +(y < middleY)] ??= this.tileOf(tile.wkb, quarter);
    }
    return tile.wkb;
  }

  private tileOf(wkb: Uint8Array, box: Box): Tile {
    // The edges that reach the box stay whole: a new corner would move one by rounding, and a touch become a sliver.
    const frame: Box = [...box];
    eachEdge(wkb, (x0, y0, x1, y1) => {
      const edge = extend([x0, y0, x0, y0], x1, y1);
      if (overlaps(edge, box)) extend(frame, ...edge);
    });
    const { geos } = this;
    const part = geos.scope(() =>
      geos
        .fromWkb(wkb)
        .intersection(geos.rectangle(grown(frame, longSide(box) / 100)))
        .only(2)
        ?.wkb(),
    );
    return { box, wkb: part ?? null, quarters: [] };
  }
}
