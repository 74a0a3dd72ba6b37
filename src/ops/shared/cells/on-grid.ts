import { type Box, centreOf, emptyBox, extend, grown, holds, isEmptyBox, overlaps } from "../../../engine/box.ts";
import { type Crs, EDGE_METRES, sameCrs } from "../../../engine/crs.ts";
import type { Engine } from "../../../engine/engine.ts";
import type { Layer } from "../../../engine/layer.ts";
import type { Window } from "../../../engine/raster.ts";
import type { Grid } from "../../../engine/raster-writer.ts";
import type { Shape } from "../../../engine/shape.ts";
import { type Move, pathsOf } from "../../../engine/wkb.ts";
import { cellsIn } from "./coverage.ts";

/** A ring round a pole can run on to 540 degrees west, and a grid to 360 east. */
const TURNS = [0, -360, 360, 720];
/** A position this near a cell's edge, in cells, is on it but for rounding. */
const ROUNDING = 1e-7;
/** Some projections have no place for the pole itself. */
const ALL_BUT_THE_POLES: Box = [-720, -90 + 1e-7, 720, 90 - 1e-7];

/** A point, a line, or a polygon's rings with the outer one first, as interleaved columns and rows. */
export interface Part {
  dimension: number;
  paths: Float64Array[];
  box: Box;
}

export function boxOf(xy: ArrayLike<number>): Box {
  const box = emptyBox();
  for (let i = 0; i < xy.length; i += 2) if (Number.isFinite(xy[i]! + xy[i + 1]!)) extend(box, xy[i]!, xy[i + 1]!);
  return box;
}

/** The cells of a window that some boxes, in columns and rows, reach. */
export function reached(items: Iterable<{ box: Box }>, [left, top, width, height]: Window): Window | undefined {
  const all = emptyBox();
  for (const { box } of items) extend(all, ...box);
  const [x, y] = [Math.max(left, Math.floor(all[0])), Math.max(top, Math.floor(all[1]))];
  const [right, bottom] = [
    Math.min(left + width, Math.floor(all[2]) + 1),
    Math.min(top + height, Math.floor(all[3]) + 1),
  ];
  return right > x && bottom > y ? [x, y, right - x, bottom - y] : undefined;
}

export function inRows<Item extends { box: Box }>(items: readonly Item[], [, top, , height]: Window): Item[] {
  return items.filter(({ box }) => box[3] >= top && box[1] < top + height);
}

const nearTo = (longitude: number, other: number) => longitude + 360 * Math.round((other - longitude) / 360);

/** Lays one layer's shapes over a north-up grid, whatever the two systems and on either side of the antimeridian. */
export class OnGrid {
  private readonly from: Crs;
  private readonly to: Crs;
  private readonly move: Move;
  /** The grid's surroundings in the layer's system. What lies beyond may have no place in the grid's. */
  private readonly around?: Box[];

  constructor(
    private readonly engine: Engine,
    layer: Layer,
    private readonly grid: Grid,
  ) {
    [this.from, this.to] = [layer.knownCrs, grid.crs!];
    this.move = engine.proj.move(this.from, this.to);
    if (sameCrs(this.from, this.to)) return;
    engine.report.note(`${layer.name} was brought from ${this.from.name} to ${this.to.name} for this.`);
    if (!this.to.geographic) this.around = this.surroundings();
  }

  /** The parts of a shape that may meet the grid. */
  parts(shape: Shape): Part[] {
    return this.laid(shape).parts;
  }

  /** The same, with its polygons' size in cells. That is Infinity if a part is too far from the grid to be measured. */
  laid(shape: Shape): { parts: Part[]; size: number } {
    const same = sameCrs(this.from, this.to);
    const parts: Part[] = [];
    let size = 0;
    for (const whole of shape.parts()) {
      const pieces = this.nearby(whole);
      if (pieces.length === 0) size = Infinity;
      for (const piece of pieces) {
        const { dimension } = piece;
        const dense = same ? piece : piece.densified(EDGE_METRES / this.from.unit);
        let paths: Float64Array[] = pathsOf(dense.geometry()).map((path) => {
          const xy = new Float64Array(2 * path.length).map((_, i) => path[i >> 1]![i % 2]!);
          this.move(xy);
          return xy;
        });
        if (this.to.geographic && !same) paths = unwrapped(paths, dimension);
        const copies = (this.to.geographic ? TURNS : [0]).map((turn) => this.inCells(dimension, paths, turn));
        if (dimension === 2) size += cellsIn(copies[0]!);
        parts.push(...copies.filter(({ box }) => overlaps(box, [0, 0, this.grid.width, this.grid.height])));
      }
    }
    return { parts, size };
  }

  private nearby(part: Shape): Shape[] {
    const { box, dimension } = part;
    if (!this.around || this.around.some((window) => holds(window, box))) return [part];
    return this.around
      .filter((window) => overlaps(window, box))
      .flatMap((window) => part.intersection(this.engine.geos.rectangle(window)).only(dimension)?.parts() ?? []);
  }

  private inCells(dimension: number, paths: Float64Array[], turn: number): Part {
    const [west, across, , north, , down] = this.grid.transform as number[];
    const cells = paths.map((path) =>
      path.map((value, i) => {
        const cell = i % 2 ? (value - north!) / down! : (value + turn - west!) / across!;
        return Math.abs(cell - Math.round(cell)) < ROUNDING ? Math.round(cell) : cell;
      }),
    );
    return { dimension, paths: cells, box: boxOf(cells[0]!) };
  }

  private surroundings(): Box[] {
    const { width, height, transform } = this.grid;
    const [west, across, , north, , down] = transform as number[];
    const steps = Array.from({ length: 21 }, (_, step) => step / 20);
    const xy = Float64Array.from(
      steps.flatMap((u) => steps.flatMap((v) => [west! + u * width * across!, north! + v * height * down!])),
    );
    this.engine.proj.lenientMove(this.to, this.from)(xy);
    const middle = xy[xy.length / 2 - 1]!;
    const box = boxOf(this.from.geographic ? xy.map((value, i) => (i % 2 ? value : nearTo(value, middle))) : xy);
    if (isEmptyBox(box)) return [];
    const margin = (span: number) => span / 10 + EDGE_METRES / this.from.unit;
    const wide = grown(box, margin(box[2] - box[0]), margin(box[3] - box[1]));
    if (!this.from.geographic) return [wide];
    const [left, south, right, top] = ALL_BUT_THE_POLES;
    const [low, high] = [Math.max(wide[1], south), Math.min(wide[3], top)];
    if (wide[2] - wide[0] >= 360) return [[left, low, right, high]];
    return TURNS.map((turn) => [wide[0] + turn, low, wide[2] + turn, high]);
  }
}

/** Lets longitudes run on past 180 degrees where a path crosses there. A ring round a pole is closed along the pole. */
function unwrapped(paths: Float64Array[], dimension: number): Float64Array[] {
  let middle: number | undefined;
  return paths.map((path) => {
    path[0] = nearTo(path[0]!, middle ?? path[0]!);
    for (let i = 2; i < path.length; i += 2) path[i] = nearTo(path[i]!, path[i - 2]!);
    middle ??= centreOf(boxOf(path))[0];
    const [x, y, last] = [path[0], path[1]!, path.at(-2)!];
    if (dimension < 2 || Math.abs(last - x) < 180) return path;
    const pole = y < 0 ? -90 : 90;
    return Float64Array.from([...path, last, pole, x, pole, x, y]);
  });
}
