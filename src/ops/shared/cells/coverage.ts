import type { Window } from "../../../engine/raster.ts";
import type { Part } from "./on-grid.ts";

function ringArea(ring: Float64Array): number {
  let twice = 0;
  for (let i = 2; i < ring.length; i += 2)
    twice += (ring[i]! + ring[i - 2]! - 2 * ring[0]!) * (ring[i - 1]! - ring[i + 1]!);
  return twice / 2;
}

/** The area of a polygon, in cells. */
export function cellsIn({ paths }: Part): number {
  return paths.reduce((sum, ring, index) => sum + (index ? -1 : 1) * Math.abs(ringArea(ring)), 0);
}

/** Visits each stretch of a segment that lies in one cell of a window. What is left of the window has column -1. */
export function eachStretch(
  path: Float64Array,
  end: number,
  [left, top, width, height]: Window,
  visit: (column: number, row: number, middle: number, drop: number) => void,
): void {
  const x0 = path[end - 2]! - left;
  const y0 = path[end - 1]! - top;
  const x1 = path[end]! - left;
  const y1 = path[end + 1]! - top;
  const high = Math.min(y0, y1);
  const low = Math.max(y0, y1);
  const slope = (x1 - x0) / (y1 - y0);
  const lastRow = Math.min(height - 1, high === low ? Math.floor(low) : Math.ceil(low) - 1);
  for (let row = Math.max(0, Math.floor(high)); row <= lastRow; row++) {
    const from = Math.max(row, high);
    const to = Math.min(row + 1, low);
    const a = high === low ? x0 : x0 + (from - y0) * slope;
    const b = high === low ? x1 : x0 + (to - y0) * slope;
    const start = Math.min(a, b);
    const stop = Math.max(a, b);
    const drop = y1 > y0 ? to - from : from - to;
    const lastColumn = Math.min(width - 1, Math.max(-1, start === stop ? Math.floor(stop) : Math.ceil(stop) - 1));
    for (let column = Math.max(-1, Math.floor(start)); column <= lastColumn; column++) {
      const enter = column < 0 ? start : Math.max(column, start);
      const leave = Math.min(column + 1, stop);
      visit(
        column,
        row,
        (enter + leave) / 2 - column,
        start === stop ? drop : (drop * (leave - enter)) / (stop - start),
      );
    }
  }
}

/**
 * The exact share of each cell that polygons cover. Every stretch of an outline adds or takes away all that lies to
 * its right, so the stretches are noted as steps and each row is then summed from the left.
 */
export function coverage(parts: readonly Part[], window: Window): Float64Array {
  const [, , width, height] = window;
  const shares = new Float64Array(width * height);
  for (const { paths } of parts) {
    for (const [index, ring] of paths.entries()) {
      const sign = (index ? -1 : 1) * Math.sign(ringArea(ring));
      const note = (column: number, row: number, middle: number, drop: number) => {
        const inCell = column < 0 ? 0 : 1 - middle;
        if (column >= 0) shares[row * width + column]! += sign * drop * inCell;
        if (column + 1 < width) shares[row * width + column + 1]! += sign * drop * (1 - inCell);
      };
      for (let end = 2; end < ring.length; end += 2) eachStretch(ring, end, window, note);
    }
  }
  for (let row = 0; row < height; row++)
    for (let i = row * width + 1; i < (row + 1) * width; i++) shares[i]! += shares[i - 1]!;
  return shares;
}
