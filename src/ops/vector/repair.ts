import { counted } from "../../engine/wording.ts";
import { layer } from "../args/dataset.ts";
import { defineOp, derived } from "../define.ts";
import { FaultTally, inspected } from "../shared/validity.ts";

const MEND = "(repair|fix|mend|correct|clean|clean up)";
const FAULTS =
  "[the|its|their|any|all] ([invalid|broken|bad] (geometry|geometries|geom)|(invalid|broken) (shapes|polygons|features)|geometry errors|self-intersections|self intersections)";

export default defineOp({
  name: "repair",
  title: "Repair geometry",
  summary: "Makes invalid geometries valid, such as polygons whose outlines cross themselves.",
  args: { input: layer("Which layer should be repaired", [], { placed: false }) },
  phrases: [
    "(repair|fix|mend) {input} [geometry|geometries]",
    `${MEND} ${FAULTS} [[of|in|on|for] {input}]`,
    "make [[the (geometry|geometries) (of|in)] {input}] valid",
  ],
  nouns: ["{input} repaired"],
  examples: {
    "fix the invalid geometries in the estates": { input: "estates.gpkg" },
    "make the marsh valid": { input: "marsh.geojson" },
  },
  say: ({ input }) => `Repair the invalid geometries of ${input.label}`,
  result: ({ input }) => derived(input, "repaired"),
  run({ input }, engine) {
    const writer = engine.derive(input);
    const tally = new FaultTally();
    let emptied = 0;
    for (const { fid, wkb, shape, fault } of inspected(engine, input)) {
      const mended = fault && shape?.repaired();
      if (fault) tally.add(fault);
      if (fault && (!mended || mended.isEmpty)) emptied++;
      writer.add(fault ? (mended ?? null) : wkb, [fid]);
    }
    engine.report.note(
      tally.count
        ? `Repaired ${counted(tally.count, "geometry", "geometries")} of ${input.name}: ${tally.words}.`
        : `${input.name} had no invalid geometry, so nothing changed.`,
    );
    if (emptied) engine.report.note(`${counted(emptied, "feature")} had no extent, and stayed without geometry.`);
    return { data: writer.finish() };
  },
});
