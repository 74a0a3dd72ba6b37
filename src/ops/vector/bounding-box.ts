import { type Box, emptyBox, extend } from "../../engine/box.ts";
import type { Ground } from "../../engine/ground.ts";
import type { Shape } from "../../engine/shape.ts";
import { wkbBox, moveWkb } from "../../engine/wkb.ts";
import { defineOp } from "../define.ts";
import { enclose, ENCLOSE_ARGS, ENCLOSED, enclosedResult, enclosedWords } from "../shared/enclose.ts";
import { MAKE } from "../shared/shape-phrases.ts";

/** Nothing narrower on the map can have parts on both its sides. */
const ACROSS_METRES = 5_000_000;

const NAME = "((bounding|enclosing) (box|boxes|rectangle|rectangles)|bbox [polygon]|envelope|envelopes|extent polygon)";
const NOUN = `[a|an|the|one] ${NAME} ${ENCLOSED}`;

/** The box in degrees across the map's tear, where the parts lie within half the Earth that way. */
function boxAcrossTear(ground: Ground, shape: Shape): Box | undefined {
  if (!ground.torn || !ground.isWide(shape, ACROSS_METRES)) return undefined;
  const middle = ground.middleFor(shape);
  const box = emptyBox();
  for (const part of shape.parts()) {
    const [west, south, east, north] = wkbBox(moveWkb(part.wkb(2), ground.toLonLat));
    const turns = 360 * Math.ceil((middle - (west + east) / 2) / 360);
    extend(box, west + turns, south, east + turns, north);
  }
  return box[2] - box[0] < 180 && box[0] < middle + 180 && box[2] > middle + 180 ? box : undefined;
}

export default defineOp({
  name: "bounding_box",
  summary: "The upright rectangle round a whole layer, or round each feature or each value of a field.",
  args: ENCLOSE_ARGS,
  phrases: [
    `[${MAKE}] ${NOUN}`,
    `${MAKE} [a|the|its|their] bounding (box|rectangle)`,
    `(draw|put|make|create) [a|one] (box|boxes|rectangle|rectangles) ${ENCLOSED}`,
    `${MAKE} a (polygon|layer|rectangle) (from|of) the extent of {input}`,
    `${MAKE} the extent of {input} as a polygon`,
  ],
  nouns: [NOUN],
  examples: {
    "create a bounding box for the trails": { input: "trails.shp" },
    "draw a rectangle around each estate": { input: "estates.gpkg", each: true },
  },
  say: (args) => `Draw the bounding box round ${enclosedWords(args)}`,
  result: (args) => enclosedResult(args, "box"),
  run(args, engine) {
    const { ground, name } = args.input;
    const data = enclose(engine, args, (shape) => {
      const across = boxAcrossTear(ground, shape);
      if (!across) return engine.geos.rectangle(shape.box);
      engine.report.note(
        `Where ${name} lies on both sides of the map's edge, its box is in two parts that meet there.`,
      );
      const box = engine.geos.rectangle(across);
      return box.planeArea
        ? ground.cutAtTear(ground.crs.geographic ? box : box.densified(0.1), ground.middleFor(shape))
        : box;
    });
    return { data };
  },
});
