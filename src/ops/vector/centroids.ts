import type { Shape } from "../../engine/shape.ts";
import { hasZ, typeCode } from "../../engine/wkb.ts";
import { counted } from "../../engine/wording.ts";
import { layer } from "../args/dataset.ts";
import { flag } from "../args/simple.ts";
import { defineOp, derived } from "../define.ts";
import { groundCentre } from "../shared/centre.ts";
import { EACH, MAKE, TURN } from "../shared/shape-phrases.ts";

const CENTRE = "(centroid|centroids|(centre|center|central|middle) (point|points)|centre|centres|center|centers)";
const INNER = "((label|inside|interior|inner|representative) (point|points)|(point|points) on surface) {inside=true}";
const KEPT_INSIDE =
  "[[,] [(kept|forced|that (lie|fall|are|stay)|making sure they (are|lie|fall))] inside [them|each|the polygons] {inside=true}]";
const NOUN = `[a|the|one] (${CENTRE}|${INNER}) (of|for|from|per|in) [${EACH}] {input} ${KEPT_INSIDE}`;

export default defineOp({
  name: "centroids",
  summary: "One point for each feature: its centre of mass on the ground, or a point that is sure to lie inside it.",
  args: {
    input: layer("Which layer should become points"),
    inside: flag("Make sure that each point lies inside its feature"),
  },
  phrases: [
    `[${MAKE}] ${NOUN}`,
    `${MAKE} [the|their|its] (centroid|centroids|(centre|center) points|${INNER})`,
    `(${TURN}|collapse|reduce) {input} (to|into) [their] (${CENTRE}|${INNER})`,
    `${MAKE} (a|one) (point|dot|pin|marker) ((in|at) the (middle|centre|center) of|inside {inside=true}) [${EACH}] {input}`,
    `${MAKE} the middle of ${EACH} {input} [as a point]`,
    "(centroid|centroids|feature to point) {input}",
  ],
  nouns: [NOUN, "{input} centroids"],
  examples: {
    "get the centroids of the estates": { input: "estates.gpkg" },
    "put a point inside each parish": { input: "parishes.gpkg", inside: true },
  },
  say: ({ input, inside }) => `Put a point ${inside ? "inside" : "at the centre of"} each feature of ${input.label}`,
  result: ({ input, inside }) => derived(input, inside ? "inner_points" : "centroids", { geometry: "point" }),
  run({ input, inside }, engine) {
    const { geos, report } = engine;
    const writer = engine.derive(input, { geometry: "point" });
    let [outside, flattened] = [0, false];
    const pointFor = (shape: Shape) => {
      const centre = geos.from({ type: "Point", coordinates: groundCentre(geos, input.ground, shape) });
      const main = shape.only(shape.dimension) ?? shape;
      if (geos.call("Contains", main.pointer, centre.pointer) === 1) return centre;
      if (inside) return main.derive("PointOnSurface");
      if (main.dimension === 2) outside++;
      return centre;
    };
    for (const { fid, shape } of input.features()) {
      const point = shape && pointFor(shape).wkb();
      flattened ||= !!point && !hasZ(typeCode(point)) && shape!.flat() !== shape;
      writer.add(point, [fid]);
    }
    if (outside)
      report.note(
        `The centre of ${counted(outside, "polygon")} lies outside it. Ask for a point inside each, if that matters.`,
      );
    if (flattened) report.note(`The heights of ${input.name} are not passed on to points between its corners.`);
    return { data: writer.finish() };
  },
});
