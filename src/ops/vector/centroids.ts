import type { Position } from "geojson";
import type { Engine } from "../../engine/engine.ts";
import type { Layer } from "../../engine/layer.ts";
import type { Shape } from "../../engine/shape.ts";
import { hasZ, typeCode } from "../../engine/wkb.ts";
import { counted } from "../../engine/wording.ts";
import { layer } from "../args/dataset.ts";
import { flag } from "../args/simple.ts";
import { defineOp, derived } from "../define.ts";
import { Problem, type Source } from "../scope.ts";
import { groundCentre } from "../shared/centre.ts";
import { EACH, MAKE, TURN } from "../shared/shape-phrases.ts";

/** What a phrase puts for "the centre of the wells": points are their own centres, so it must mean one for all. */
const IF_POINTS = "?points";

const ONE = "(centroid|(centre|center|central|middle) point|centre|center)";
const MANY = "(centroids|(centre|center|central|middle) points|centres|centers)";
const CENTRE = `(${ONE}|${MANY})`;
const INNER = "((label|inside|interior|inner|representative) (point|points)|(point|points) on surface) {inside=true}";
const KEPT_INSIDE =
  "[[,] [(kept|forced|that (lie|fall|are|stay)|making sure they (are|lie|fall))] inside [them|each|the polygons] {inside=true}]";
const OF = "(of|for|from|in)";
const NOUN = `[a|the|one] ((${MANY}|${INNER}) (${OF} [${EACH}]|per) {input}|${ONE} ((${OF} ${EACH}|per) {input}|${OF} {whole=${IF_POINTS}} {input})) ${KEPT_INSIDE}`;
const MEAN = "[a|the] (mean|average|overall) (centre|center|centroid|location|position) {whole=true} (of|for) {input}";

const wholeFlag = flag("Make one point for the whole layer, the mean of its features' centres");
const whole: typeof wholeFlag = {
  ...wholeFlag,
  bind: (words, scope) =>
    words === IF_POINTS ? (scope.args.input as Source).geometry === "point" : wholeFlag.bind(words, scope),
};

/** Every feature counts once, whatever its size. */
function meanCentre(engine: Engine, input: Layer): Layer {
  const { geos, report } = engine;
  const centres: Position[] = [];
  for (const { shape } of input.features())
    if (shape) centres.push(groundCentre(geos, input.ground, shape).slice(0, 2));
  const writer = engine.derive(input, { geometry: "point", copy: [] });
  if (centres.length > 0) {
    const all = geos.from({ type: "MultiPoint", coordinates: centres });
    writer.add(geos.from({ type: "Point", coordinates: groundCentre(geos, input.ground, all) }));
  } else report.note(`${input.name} has no geometry, and so no centre.`);
  if (centres.length < input.count)
    report.note(`Left out ${counted(input.count - centres.length, "feature")} with no geometry.`);
  return writer.finish();
}

export default defineOp({
  name: "centroids",
  summary: "One point for each feature: its centre of mass on the ground, or a point that is sure to lie inside it.",
  args: {
    input: layer("Which layer should become points"),
    inside: flag("Make sure that each point lies inside its feature"),
    whole,
  },
  phrases: [
    `[${MAKE}] (${NOUN}|${MEAN})`,
    `${MAKE} [the|their|its] (centroid|centroids|(centre|center) points|${INNER})`,
    `(${TURN}|collapse|reduce) {input} (to|into) [their] (${CENTRE}|${INNER})`,
    `${MAKE} (a|one) (point|dot|pin|marker) ((in|at) the (middle|centre|center) of|inside {inside=true}) [${EACH}] {input}`,
    `${MAKE} the middle of ${EACH} {input} [as a point]`,
    "(centroid|centroids|feature to point) {input}",
  ],
  nouns: [NOUN, MEAN, "{input} centroids"],
  examples: {
    "get the centroids of the estates": { input: "estates.gpkg" },
    "put a point inside each parish": { input: "parishes.gpkg", inside: true },
    "find the centre of the boreholes": { input: "boreholes.gpkg", whole: true },
  },
  say: ({ input, inside, whole }) =>
    whole
      ? `Put one point at the mean centre of all the features of ${input.label}`
      : `Put a point ${inside ? "inside" : "at the centre of"} each feature of ${input.label}`,
  result({ input, inside, whole }) {
    if (inside && whole) throw new Problem("A mean centre need not lie inside a feature. Choose inside or whole.");
    if (whole) return derived(input, "centre", { geometry: "point", fields: [] });
    return derived(input, inside ? "inner_points" : "centroids", { geometry: "point" });
  },
  run({ input, inside, whole }, engine) {
    if (whole) return { data: meanCentre(engine, input) };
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
