import { counted, figure } from "../../engine/wording.ts";
import { layer } from "../args/dataset.ts";
import { defineOp } from "../define.ts";
import { FaultTally, inspected } from "../shared/validity.ts";

const MOST_PLACES = 5;
const SHAPES = "(geometry|geometries|shapes|polygons|features)";
const FAULTS = `((invalid|broken|bad) ${SHAPES}|(geometry|validity) (errors|problems)|self-intersections|self intersections)`;

export default defineOp({
  name: "check_geometry",
  summary: "Tells how many geometries of a layer are invalid or missing, why, and where. It changes nothing.",
  args: { input: layer("Which layer should be checked", [], { placed: false, text: false }) },
  phrases: [
    "(check|validate|verify|test) [the|its|their] (geometry|geometries|validity|geometry validity) [(of|in|on|for) {input}]",
    `(check|test|scan) {input} for (${FAULTS}|validity|errors)`,
    "validate {input}",
    `[check] [if|whether] (is|are) [all] [the ${SHAPES} (of|in)] {input} valid`,
    `check (if|whether) [all] [the ${SHAPES} (of|in)] {input} (is|are) valid`,
    `(are there|is there|find|list|report|how many) [any|the] ${FAULTS} [are] [there] in {input}`,
    `(does|do) {input} (have|contain) [any] ${FAULTS}`,
  ],
  examples: {
    "check the geometry of the estates": { input: "estates.gpkg" },
    "are there any invalid polygons in the marsh?": { input: "marsh.geojson" },
  },
  say: ({ input }) => `Check the geometry of ${input.label}`,
  run({ input }, engine) {
    const tally = new FaultTally();
    const places: string[] = [];
    const digits = !input.crs || input.crs.geographic ? 6 : 2;
    let [row, missing] = [0, 0];
    for (const { shape, fault } of inspected(engine, input)) {
      row++;
      if (fault) tally.add(fault);
      else if (!shape) missing++;
      if (!fault || places.length === MOST_PLACES) continue;
      const place = fault.place.map((value) => Number(value.toFixed(digits))).join(", ");
      places.push(`row ${figure(row)} has ${fault.reason} at (${place})`);
    }
    const all = counted(row, "feature");
    const sentences = tally.count
      ? [
          `${input.name} has ${counted(tally.count, "invalid geometry", "invalid geometries")} among ${all}: ${tally.words}.`,
          `${tally.count > MOST_PLACES ? `The first ${MOST_PLACES}, in` : "In"} the layer's own coordinates: ${places.join("; ")}.`,
          `Say "repair ${input.name}" to mend them.`,
        ]
      : [`${input.name} has no invalid geometry among its ${all}.`];
    if (missing) sentences.push(`${counted(missing, "feature has", "features have")} no geometry.`);
    if (input.geometry === "polygon") sentences.push("Gaps and overlaps between features were not looked for.");
    return { answer: sentences.join(" ") };
  },
});
