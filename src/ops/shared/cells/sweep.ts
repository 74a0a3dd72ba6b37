import type { Sites } from "./sites.ts";

const SMALLEST_BLOCK = 64;
/** Up to this size a block is flat enough for its corners to be its farthest cells. */
const FLAT_METRES = 100_000;

export interface Sweep {
  /** The sites that can matter to any place within `radius` of this one. */
  narrow(among: Int32Array, x: number, y: number, z: number, radius: number): Int32Array;
  visit(among: Int32Array, x: number, y: number, z: number, cell: number): void;
}

/**
 * Visits each cell of a window with the few sites that matter to it. The window is halved again and again, and each
 * half narrows its parent's list, which costs far less than a search for every cell. Cells with none are skipped.
 */
export function sweep(places: Float64Array, width: number, sites: Sites, task: Sweep): void {
  const descend = (left: number, top: number, right: number, bottom: number, inherited: Int32Array): void => {
    const [column, row] = [(left + right) >> 1, (top + bottom) >> 1];
    const centre = 3 * (row * width + column);
    const [x, y, z] = [places[centre]!, places[centre + 1]!, places[centre + 2]!];
    const farthest = (across: number, down: number) => {
      let most = 0;
      for (let r = top; r < bottom; r += down)
        for (let at = 3 * (r * width + left); at < 3 * (r * width + right); at += 3 * across)
          most = Math.max(most, (places[at]! - x) ** 2 + (places[at + 1]! - y) ** 2 + (places[at + 2]! - z) ** 2);
      return Math.sqrt(most);
    };
    const corner = farthest(Math.max(1, right - left - 1), Math.max(1, bottom - top - 1));
    const radius = 1.01 * (corner < FLAT_METRES ? corner : farthest(1, 1)) + 0.001;
    const among = Number.isNaN(radius) ? inherited : task.narrow(inherited, x, y, z, radius);
    if (among.length === 0) return;
    if ((right - left) * (bottom - top) <= SMALLEST_BLOCK) {
      for (let r = top; r < bottom; r++)
        for (let cell = r * width + left; cell < r * width + right; cell++)
          if (!Number.isNaN(places[3 * cell]))
            task.visit(among, places[3 * cell]!, places[3 * cell + 1]!, places[3 * cell + 2]!, cell);
    } else if (right - left > bottom - top) {
      descend(left, top, column, bottom, among);
      descend(column, top, right, bottom, among);
    } else {
      descend(left, top, right, row, among);
      descend(left, row, right, bottom, among);
    }
  };
  const all = new Int32Array(sites.count).map((_, site) => site);
  descend(0, 0, width, places.length / 3 / width, all);
}
