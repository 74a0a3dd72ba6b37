import { distinctFields, type Field } from "../../engine/field.ts";
import { counted } from "../../engine/wording.ts";
import { layer } from "../args/dataset.ts";
import { defineOp, derived } from "../define.ts";
import { TURN } from "../shared/shape-phrases.ts";

const PART: Field = { name: "part", type: "integer" };
const SINGLE =
  "(singlepart|singleparts|(single|single-part|singlepart|separate|individual) (part|parts|pieces|features|polygons|lines|points))";
const MULTI = "[the] (multipart|multi-part|multipolygons|multiparts) [features|polygons|geometries|shapes] (in|of)";

export default defineOp({
  name: "explode",
  summary: "Makes a feature of each part of a multipart feature, with the same attributes and the part's number.",
  args: { input: layer("Which layer should be broken into single parts", [], { placed: false }) },
  phrases: [
    `(explode|ungroup) [[${MULTI}] {input}] [(into|to) ${SINGLE}]`,
    `(split|break|separate|${TURN}) [up] [${MULTI}] {input} [up|apart] (into|to) [its|their] ${SINGLE}`,
    `(split|break up|separate) ${MULTI} {input}`,
    `(explode|split|break up|separate) [the] (multipart|multi-part) {input} [(into|to) ${SINGLE}]`,
    "[run] (multipart|multi-part) to (singlepart|singleparts|single part|single parts) [[on|for] {input}]",
  ],
  nouns: ["[the] (single|separate) parts of {input}"],
  examples: {
    "explode the marsh": { input: "marsh.geojson" },
    "break the estates into single parts": { input: "estates.gpkg" },
  },
  say: ({ input }) => `Break ${input.label} into single parts`,
  result: ({ input }) => derived(input, "parts", { fields: distinctFields([...input.fields, PART]) }),
  run({ input }, engine) {
    const writer = engine.derive(input, { add: [PART] });
    let broken = 0;
    for (const { fid, shape } of input.features()) {
      const parts = shape?.parts() ?? [];
      if (parts.length > 1) broken++;
      if (parts.length === 0) writer.add(null, [fid], [null]);
      for (const [index, part] of parts.entries()) writer.add(part, [fid], [index + 1]);
    }
    engine.report.note(
      broken
        ? `${counted(broken, "feature")} had several parts. Each part has its feature's values, so a total of them would count some twice.`
        : `No feature of ${input.name} has more than one part.`,
    );
    return { data: writer.finish() };
  },
});
