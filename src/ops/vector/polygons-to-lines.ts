import { counted } from "../../engine/wording.ts";
import { layer } from "../args/dataset.ts";
import { defineOp, derived } from "../define.ts";
import { MAKE, TURN } from "../shared/shape-phrases.ts";

const LINES = "(lines|polylines|linestrings|outlines|boundary lines|linework|a line layer)";

export default defineOp({
  name: "polygons_to_lines",
  summary: "The outline of each polygon, and of its holes, as a line with the same attributes.",
  args: { input: layer("Which polygons should become lines", ["polygon"], { placed: false }) },
  phrases: [
    `${TURN} [the polygons (of|in)] {input} (to|into) ${LINES}`,
    `[${MAKE}|trace] [the] (outline|outlines|boundary|boundaries|borders|edges) (of|from) {input} as [a line|${LINES}]`,
    `(extract|trace) the (outline|outlines|boundaries|borders|edges) (of|from) {input}`,
    `convert to ${LINES}`,
    `${MAKE} ${LINES} from {input}`,
    "(polygon|polygons) to (line|lines) [[on|for] {input}]",
  ],
  nouns: ["[the] (outlines|edges|boundary lines) of {input}", "{input} as lines"],
  examples: {
    "convert the parishes to lines": { input: "parishes.gpkg" },
    "extract the outlines of the estates": { input: "estates.gpkg" },
  },
  say: ({ input }) => `Turn the outlines of ${input.label} into lines`,
  result: ({ input }) => derived(input, "lines", { geometry: "line" }),
  run({ input }, engine) {
    const writer = engine.derive(input, { geometry: "line" });
    let others = 0;
    for (const { fid, shape } of input.features()) {
      const outline = shape?.only(2)?.derive("Boundary");
      if (shape && !outline) others++;
      else writer.add(outline ?? null, [fid]);
    }
    if (others) engine.report.note(`Left out ${counted(others, "feature")} with no polygon.`);
    if (writer.count > 1) engine.report.note("A border that two polygons share is in the lines of both.");
    return { data: writer.finish() };
  },
});
