import type { Window } from "../../../engine/raster.ts";
import { eachStretch } from "./coverage.ts";
import type { Part } from "./on-grid.ts";

/** Visits the cells of a window that a part takes: a point's own, all that a line passes, those centred in a polygon. */
export function burn({ dimension, paths }: Part, window: Window, visit: (cell: number) => void): void {
  const [left, top, width, height] = window;
  if (dimension === 2) return fill(paths, window, visit);
  const path = paths[0]!;
  const mark = (column: number, row: number) => {
    if (column >= 0 && column < width && row >= 0 && row < height) visit(row * width + column);
  };
  if (dimension === 0) mark(Math.floor(path[0]!) - left, Math.floor(path[1]!) - top);
  for (let end = 2; end < path.length; end += 2) eachStretch(path, end, window, mark);
}

function fill(rings: readonly Float64Array[], [left, top, width, height]: Window, visit: (cell: number) => void): void {
  const crossings = new Map<number, number[]>();
  for (const ring of rings) {
    for (let end = 2; end < ring.length; end += 2) {
      // Taken from the top down, so that two neighbours find the very same crossing on the edge that they share.
      const upper = ring[end - 1]! < ring[end + 1]! ? end - 2 : end;
      const lower = 2 * end - 2 - upper;
      const y = ring[upper + 1]!;
      const stop = Math.min(top + height, Math.ceil(ring[lower + 1]! - 0.5));
      for (let row = Math.max(top, Math.ceil(y - 0.5)); row < stop; row++) {
        const x = ring[upper]! + ((row + 0.5 - y) * (ring[lower]! - ring[upper]!)) / (ring[lower + 1]! - y);
        if (!crossings.get(row)?.push(x)) crossings.set(row, [x]);
      }
    }
  }
  for (const [row, found] of crossings) {
    const columns = found.map((x) => Math.ceil(x - 0.5) - left).toSorted((a, b) => a - b);
    for (let i = 0; i < columns.length; i += 2) {
      const stop = Math.min(width, columns[i + 1]!);
      for (let column = Math.max(0, columns[i]!); column < stop; column++) visit((row - top) * width + column);
    }
  }
}
