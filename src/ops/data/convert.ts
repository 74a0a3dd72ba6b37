import { WRITE_FORMATS } from "../../workspace/write/writers.ts";
import { anyData } from "../args/dataset.ts";
import { fileName, format } from "../args/output.ts";
import { defineOp, derived, optional } from "../define.ts";
import { Problem } from "../scope.ts";
import { checkFormat } from "../shared/check-format.ts";

const NAMED = "(called|named) {name}";

export default defineOp({
  name: "convert",
  summary: "Saves data in a format, under a file name, or both. It also names the result of an earlier step.",
  args: {
    input: anyData("Which dataset should be saved"),
    format: optional(format("Which format")),
    name: optional(fileName("What should the file be called")),
  },
  phrases: [
    `(convert|export|save|write|output|store|turn|change|put) [out] [{input}] [out] (as|to|into|in) {format} [${NAMED}]`,
    "(convert|export|save|write|output|store|copy) [out] [{input}] [out] (as|to|into|in) {name.}",
    "(save|store|copy) [{input}] (as|under [the name]|(to|as|in) a file (called|named)) {name}",
    "(call|name) {input} {name}",
    "(export|output|write) (a|an) {format}",
    "(convert|export) [{input}] {format=?}",
    `(make|create|give me|I need|I want) {format} [(of|from|out of) {input}] [${NAMED}]`,
    `… [,] [saved|saving [it]] (as|to|into|in) {format} [${NAMED}]`,
    `… [,] (${NAMED}|[saved|saving [it]] as {name}|(to|into) {name.})`,
  ],
  examples: {
    "export the trails as GeoJSON": { input: "trails.shp", format: "geojson" },
    "save the estates as holdings.shp": { input: "estates.gpkg", name: "holdings.shp" },
  },
  say({ input, format, name }) {
    const chosen = format ?? name?.format;
    const as = [chosen && WRITE_FORMATS[chosen].label, name && `"${name.stem}"`].filter(Boolean).join(", named ");
    return `Save ${input.label}${as && ` as ${as}`}`;
  },
  result({ input, format, name }, scope) {
    if (
      format &&
      name?.format &&
      !WRITE_FORMATS[format].extensions.includes(WRITE_FORMATS[name.format].extensions[0]!)
    ) {
      throw new Problem(`That file name is not one for ${WRITE_FORMATS[format].label}. Give the name or the format.`);
    }
    const chosen = format ?? name?.format;
    if (!chosen && !name && input.dataset) throw new Problem(`Say which format or name to save ${input.label} under.`);
    if (chosen) checkFormat(input, chosen, scope);
    // A second format means a second file. A name or the same format only completes the first.
    const earlier = input.saveAs;
    const completes = earlier && (!chosen || !earlier.format || chosen === earlier.format) && !(name && earlier.name);
    const saveAs = { ...(completes && earlier), ...(chosen && { format: chosen }), ...(name && { name: name.stem }) };
    return derived(input, "", { saveAs, supersedes: completes });
  },
  run: ({ input }) => ({ data: input }),
});
