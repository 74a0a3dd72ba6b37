import { isEmptyBox } from "../../engine/box.ts";
import { crsLabel } from "../../engine/crs.ts";
import type { Data } from "../../engine/engine.ts";
import { counted, figure, listed } from "../../engine/wording.ts";
import { anyData, type DatasetArg } from "../args/dataset.ts";
import { choice } from "../args/simple.ts";
import { defineOp, optional } from "../define.ts";

const unitOf = ({ crs }: Data) =>
  !crs
    ? "units"
    : crs.geographic
      ? "degrees"
      : crs.unit === 1
        ? "metres"
        : Math.abs(crs.unit - 0.3048) < 1e-4
          ? "feet"
          : "units";

const SENTENCES = {
  size(data: Data): string {
    if (data.kind === "raster") {
      const bands = `${counted(data.bands.length, "band")} of ${data.bands[0]!.type}`;
      if (!data.info.geoTransform) {
        return `is an image without a place, of ${figure(data.width)} by ${figure(data.height)} pixels, with ${bands}`;
      }
      const cell = data.cell.map((side) => figure(side)).join(" by ");
      return `is a raster of ${figure(data.width)} by ${figure(data.height)} cells, each ${cell} ${unitOf(data)}, with ${bands}`;
    }
    if (!data.geometry) return `is a table of ${counted(data.count, "row")}`;
    return `has ${counted(data.count, data.geometry === "mixed" ? "feature" : `${data.geometry} feature`)}`;
  },
  crs: (data: Data): string =>
    data.crs ? `is in ${crsLabel(data.crs)}, with coordinates in ${unitOf(data)}` : "has no coordinate system",
  extent(data: Data): string {
    if (isEmptyBox(data.box) || (data.kind === "raster" && !data.info.geoTransform)) return "has no extent";
    const [west, south, east, north] = data.box.map((side) => figure(side, 8));
    return `reaches from ${west} to ${east} in x, and from ${south} to ${north} in y (${unitOf(data)})`;
  },
  fields(data: Data): string {
    if (data.kind === "raster") {
      const bands = data.bands.map(({ name, type, noData }, index) =>
        [name || `band ${index + 1}`, `(${type}${noData === undefined ? "" : `, no data is ${noData}`})`].join(" "),
      );
      return `holds ${listed(bands, "and", 100)}`;
    }
    const fields = data.fields.map(({ name, type }) => `${name} (${type})`);
    return fields.length > 0
      ? `has ${counted(fields.length, "field")}: ${listed(fields, "and", 300)}`
      : "has no fields";
  },
};

const topic = choice("What should be told", {
  crs: [
    "projection",
    "coordinate system",
    "coordinate reference system",
    "srs",
    "srid",
    "epsg",
    "epsg code",
    "datum",
    "spatial reference",
  ],
  fields: ["columns", "attributes", "field names", "column names", "schema", "no data value"],
  extent: ["bounds"],
  size: ["resolution", "cell size", "pixel size", "dimensions", "geometry", "geometry type", "bands", "feature count"],
});

/** "What is the rain at each mast?" asks for the values, not for a description of the layer that would hold them. */
const preferNamed = <Live>(arg: DatasetArg<Live>): DatasetArg<Live> => ({
  ...arg,
  bindEach(words, scope) {
    const before = scope.steps.length;
    const refs = arg.bindEach!(words, scope);
    if (scope.steps.length > before) scope.guess(undefined, 0.5);
    return refs;
  },
});

export default defineOp({
  name: "info",
  summary: "Tells a dataset's coordinate system, fields, extent, size, geometry or bands.",
  args: { input: preferNamed(anyData("Which dataset", { text: false })), about: optional(topic) },
  phrases: [
    "(what|which) {about} (is|are) {input} [in|using|stored in]",
    "(what|which) {about} (does|do) {input} (have|use|contain)",
    "(what|which) {about} (is|are) [there] in {input}",
    "(what is|what's|whats|what are|show [me]|list|tell me) {about} (of|for|in) {input}",
    "check [the] ((crs|projection|coordinate system) {about=crs}|(fields|columns) {about=fields}|extent {about=extent}|(size|resolution) {about=size}) (of|for|in) {input}",
    "(what is|what's|whats) the (bounding box|bbox) {about=extent} (of|for) {input}",
    "{about} of {input}",
    "(describe|inspect|summarize|summarise|tell me about|what is|what's|(what is|what's) in|[show|get] (info|information|details|metadata) [on|about|for|of]) {input}",
    "how many (features|rows|records|bands) {about=size} ([are] [there] in {input}|(does|do) {input} (have|contain))",
  ],
  examples: {
    "which coordinate system does soils.tif use?": { input: "soils.tif", about: "crs" },
    "describe the estates": { input: "estates.gpkg" },
  },
  say: ({ input }) => `Look at ${input.label}`,
  run({ input, about }) {
    const placed = input.kind === "raster" || input.geometry;
    const topics = about
      ? [about]
      : placed
        ? (["size", "crs", "extent", "fields"] as const)
        : (["size", "fields"] as const);
    return {
      answer: topics.map((key, index) => `${index === 0 ? input.name : "It"} ${SENTENCES[key](input)}.`).join(" "),
    };
  },
});
