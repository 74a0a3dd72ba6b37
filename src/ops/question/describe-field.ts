import { isNumeric } from "../../engine/field.ts";
import { quoted } from "../../engine/sql.ts";
import { counted } from "../../engine/wording.ts";
import { rows } from "../args/dataset.ts";
import { quantity, sayQuantity, sizeOf, unitFor } from "../args/quantity.ts";
import { defineOp } from "../define.ts";
import { loadTable, stored } from "../shared/load-table.ts";
import { figureName, sayFigure, unitLabel } from "../shared/telling/figures.ts";
import { saySubject, subjectOf } from "../shared/telling/subject.ts";
import { tellValueCounts } from "../shared/telling/value-counts.ts";

const ASK = "[what is|what's|whats|what are|show [me]|give me|get|tell me|calculate|compute]";
const SPREAD =
  "[the|a|some] [summary|basic|descriptive|field] (statistics|stats|summary|distribution|range|spread|quartiles|quantiles)";
const OF = "(of|in|for|across|among)";

export default defineOp({
  name: "describe_field",
  title: "Describe a field",
  summary:
    "Answers with a field's minimum, quartiles, maximum, mean and empty rows, or with its commonest values if it is text.",
  args: { input: rows("Which layer or table"), field: quantity("Which field or size") },
  phrases: [
    `(describe|profile|summarize|summarise|tell me about) {field} ${OF} {input}`,
    "describe the (field|column) {field}",
    `${ASK} ${SPREAD} (of|for|on) {field} [${OF} {input}]`,
    `${ASK} [the] {field} (statistics|stats|distribution|range) ${OF} {input}`,
    `${ASK} [the] (most (common|frequent)|commonest) [(value|values) (of|in|for)] {field} ${OF} {input}`,
    `how (is|are) {field} distributed ${OF} {input}`,
    `how (does|do) {field} vary ${OF} {input}`,
  ],
  examples: {
    "describe the depth of the boreholes": { input: "boreholes.gpkg", field: "depth" },
    "what is the distribution of area in the estates?": { input: "estates.gpkg", field: "$area" },
    "what is the most common surface in the trails?": { input: "trails.shp", field: "surface" },
  },
  say: ({ input, field }) => `Describe ${sayQuantity(field.name)} in ${input.label}`,
  async run({ input, field }, engine, _, { input: source }) {
    const numeric = isNumeric(field);
    if (!numeric && !field.type.startsWith("date")) return tellValueCounts(engine, input, source, field);
    const { duckdb, table } = await loadTable(engine, input, [field.name]);
    const column = quoted(field.name);
    // Between two numbers a quartile is interpolated. Of dates, it is one that occurs.
    const quantile = (share: number) =>
      numeric ? `quantile_cont(${column}::DOUBLE, ${share})` : stored(`quantile_disc(${column}, ${share})`, field.type);
    const figures = {
      minimum: stored(`min(${column})`, field.type),
      "lower quartile": quantile(0.25),
      median: quantile(0.5),
      "upper quartile": quantile(0.75),
      maximum: stored(`max(${column})`, field.type),
      ...(numeric && { mean: `favg(${column})`, "standard deviation": `stddev_samp(${column})` }),
    };
    const [count, ...values] = [
      ...duckdb.select(`SELECT count(${column}), ${Object.values(figures).join()} FROM ${table}`),
    ][0]!;
    const empty = input.count - Number(count);
    const subject = subjectOf(source);
    if (count === 0) return { answer: `${figureName(field)} has no values in ${saySubject(subject)}.` };
    const [min, lower, median, upper, max, mean] = values.map((value) => sayFigure(value, field));
    const size = sizeOf(field.name);
    const unit = size ? unitFor(size).label : unitLabel(field);
    return {
      answer: [
        `In ${saySubject(subject)}, ${figureName(field)} runs from ${min} to ${max}.`,
        `The ${numeric ? `mean is ${mean} and the median` : "median is"} ${median}, and the middle half lies between ${lower} and ${upper}.`,
        `It has ${counted(Number(count), "value")}, and ${empty ? `is empty in ${counted(empty, "row")}` : "no gaps"}.`,
      ].join(" "),
      table: {
        name: `${subject.name}_${figureName(field)}_statistics`,
        columns: [
          { name: "values", type: "integer" },
          { name: "empty", type: "integer" },
          ...Object.keys(figures).map((name) => ({ name, type: numeric ? "real" : field.type, ...(unit && { unit }) })),
        ],
        rows: [[count!, empty, ...values]],
        total: 1,
      },
    };
  },
});
