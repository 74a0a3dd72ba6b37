import type { Engine } from "../../engine/engine.ts";
import type { Layer } from "../../engine/layer.ts";
import { radiiAt } from "../../engine/local-frame.ts";
import type { Shape } from "../../engine/shape.ts";
import { type Move, wkbPositions } from "../../engine/wkb.ts";
import { EDGE_METRES } from "../../engine/crs.ts";
import { defineOp } from "../define.ts";
import { enclose, ENCLOSE_ARGS, ENCLOSED, enclosedResult, enclosedWords } from "../shared/enclose.ts";
import { MAKE } from "../shared/shape-phrases.ts";

/** In radians from the middle. A shape that reaches round half the Earth has no convex hull on it. */
const FURTHEST = 1.4;
/** Keeps the outermost features inside, whatever the rounding on the way back. */
const MARGIN_METRES = 0.001;

const NOUN = `[a|an|the|one] ([convex] (hull|hulls)|convex (envelope|outline)|(smallest|minimum) convex (polygon|polygons)|mcp) ${ENCLOSED}`;

/** A hull whose edges are the shortest ways on the Earth. These are straight on a gnomonic map. */
function wideHull({ report }: Engine, { ground, name }: Layer, shape: Shape): Shape {
  const frame = ground.frameAround(shape);
  const [east, north] = radiiAt(frame.latitude);
  const angleAt = (xy: Float64Array, i: number) => Math.hypot(xy[i]! / east, xy[i + 1]! / north);
  const stretch =
    (to: (angle: number) => number): Move =>
    (xy) => {
      for (let i = 0; i < xy.length; i += 2) {
        const angle = angleAt(xy, i);
        const factor = angle === 0 ? 1 : to(angle) / angle;
        xy[i]! *= factor;
        xy[i + 1]! *= factor;
      }
    };
  const flat = ground.toFrame(shape.flat(), frame);
  if (wkbPositions(flat.wkb(2)).some((_, i, xy) => i % 2 === 0 && angleAt(xy, i) > FURTHEST)) {
    report.note(`Features of ${name} reach round half the Earth, so their hull is the one on the flat map.`);
    return shape.derive("ConvexHull");
  }
  const hull = flat.moved(stretch(Math.tan)).derive("ConvexHull");
  if (hull.dimension < 2 || hull.planeArea < MARGIN_METRES * hull.planeLength) return hull.derive("Boundary");
  const outline = hull
    .derive("Buffer", MARGIN_METRES, 1)
    .densified(10 * EDGE_METRES)
    .moved(stretch(Math.atan));
  return ground.fromFrame(outline, frame, 10 * EDGE_METRES, ground.middleFor(shape)).repaired();
}

export default defineOp({
  name: "convex_hull",
  summary: "The smallest convex polygon round a whole layer, or round each feature or each value of a field.",
  args: ENCLOSE_ARGS,
  phrases: [
    `[${MAKE}] ${NOUN}`,
    `[${MAKE}] [a|the|its|their] convex hull [{input}]`,
    "wrap {input} in a [convex] hull",
    "stretch a rubber band (around|round) {input}",
  ],
  nouns: [NOUN],
  examples: {
    "draw the convex hull around the boreholes": { input: "boreholes.gpkg" },
    "convex hulls of the boreholes by owner": { input: "boreholes.gpkg", by: "owner" },
    "make a convex hull for each estate": { input: "estates.gpkg", each: true },
  },
  say: (args) => `Draw the convex hull round ${enclosedWords(args)}`,
  result: (args) => enclosedResult(args, "hull"),
  run: (args, engine) => ({
    data: enclose(engine, args, (shape) =>
      args.input.ground.isWide(shape) ? wideHull(engine, args.input, shape) : shape.derive("ConvexHull"),
    ),
  }),
});
