import type { Shape } from "../../engine/shape.ts";
import { validShape } from "../../engine/tally.ts";
import type { Cutter } from "./cutters.ts";
import { common, dimensionOf, isDoubled, isSliver, meetingAmong } from "./pairs.ts";
import { tracedOnce } from "./retraced.ts";
import { featureTask } from "./spread.ts";

export interface Intersection {
  wkb: Uint8Array;
  cutters: Cutter[];
  /** A cut piece narrower than this is counted as a sliver. */
  hair: number;
}

const overlapping = new WeakMap<Shape, Map<Shape, boolean>>();

/** Neighbours in a layer of districts are asked about again and again. */
function overlap(a: Shape, b: Shape): boolean {
  const known = overlapping.get(a) ?? overlapping.set(a, new Map()).get(a)!;
  return known.get(b) ?? known.set(b, a.intersects(b) && !a.touches(b)).get(b)!;
}

/** The pieces that a feature shares with each of some others, under their ids. */
export default featureTask("intersect", ({ wkb, cutters, hair }: Intersection, { geos, shared, tally }): Cutter[] => {
  const valid = validShape(geos, wkb, tally);
  if (!valid) {
    tally.unplaced++;
    return [];
  }
  const shape = tracedOnce(valid, tally);
  const near = cutters.map((cutter) => ({ fid: cutter.fid, shape: shared(cutter.wkb) }));
  const made = meetingAmong(near, shape).flatMap((hit) => {
    tally.touched++;
    const both = common(shape, hit.shape);
    const dimension = dimensionOf(shape.dimension, hit.shape.dimension);
    if (both.dimension > dimension) tally.alongside++;
    const piece = both.only(dimension);
    if (piece && piece !== shape && piece !== hit.shape && isSliver(piece, hair)) tally.slivers++;
    return piece ? { hit, piece } : [];
  });
  // Polygons cut by a few that do not overlap cannot have the same ground twice.
  const apart =
    made.length <= 4 &&
    made.every(
      ({ hit, piece }, index) =>
        piece.dimension === 2 && made.slice(0, index).every((other) => !overlap(hit.shape, other.hit.shape)),
    );
  if (
    !apart &&
    isDoubled(
      geos,
      made.map(({ piece }) => piece),
    )
  )
    tally.doubled++;
  return made.map(({ hit, piece }) => ({ fid: hit.fid, wkb: piece.wkb() }));
});
