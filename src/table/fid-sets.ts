import { type Fids, hasFid } from "../engine/fids.ts";

/** Keeps the order of `some`. A plain loop, because `filter` is slow enough on a million ids to stall the page. */
function sift(some: Float64Array, others: Fids, wanted: boolean): Float64Array {
  const kept = new Float64Array(some.length);
  let count = 0;
  for (let index = 0; index < some.length; index++) {
    if (hasFid(others, some[index]!) === wanted) kept[count++] = some[index]!;
  }
  return kept.slice(0, count);
}

export const among = (some: Float64Array, others: Fids): Float64Array => sift(some, others, true);

export const without = (some: Fids, others: Fids): Fids => sift(some, others, false);

export function union(a: Fids, b: Fids): Fids {
  const all = new Float64Array(a.length + b.length);
  let [i, j, count] = [0, 0, 0];
  while (i < a.length || j < b.length) {
    const next = Math.min(a[i] ?? Infinity, b[j] ?? Infinity);
    if (a[i] === next) i++;
    if (b[j] === next) j++;
    all[count++] = next;
  }
  return all.slice(0, count);
}
