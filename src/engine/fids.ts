/** Row ids of one layer, in rising order. Every worker that opens a dataset gives its rows the same ids. */
export type Fids = Float64Array;

export const toFids = (ids: Iterable<number>): Fids => Float64Array.from(new Set(ids)).toSorted();

export function hasFid(fids: Fids, fid: number): boolean {
  let [low, high] = [0, fids.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (fids[middle]! < fid) low = middle + 1;
    else high = middle;
  }
  return fids[low] === fid;
}
