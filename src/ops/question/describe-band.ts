import { WEB_MERCATOR } from "../../engine/crs.ts";
import type { Raster } from "../../engine/raster.ts";
import { counted, figure, listed } from "../../engine/wording.ts";
import { band } from "../args/band-number.ts";
import { CELL_STATISTICS, type CellStatistic, cellStatistics } from "../args/cell-statistics.ts";
import { raster } from "../args/dataset.ts";
import { defineOp, optional, type Outcome } from "../define.ts";
import type { Source } from "../scope.ts";
import { quartilesOf, tallyBand } from "../shared/cells/band-spread.ts";
import { className } from "../shared/cells/classes.ts";
import type { Tally } from "../shared/cells/tally.ts";
import { MOST_GROUPS } from "../shared/telling/rows-table.ts";
import { saySubject, subjectOf } from "../shared/telling/subject.ts";

const ASK = "[what is|what's|whats|what are|show [me]|give me|get|find|tell me|calculate|compute]";
const BAND = "[band {band} (of|in)|the {band} band (of|in)] {input}";
const oneOf = (name: CellStatistic) => `(${[...new Set([name, ...CELL_STATISTICS[name]])].join("|")})`;
const STATISTIC = `(${[
  ...(Object.keys(CELL_STATISTICS) as CellStatistic[]).map((name) => `${oneOf(name)} {statistics=${name}}`),
  `(${oneOf("min")} and [the] ${oneOf("max")}|${oneOf("max")} and [the] ${oneOf("min")}) {statistics=min, max}`,
  `${oneOf("min")} [,] ${oneOf("max")} [,] and ${oneOf("mean")} {statistics=min, max, mean}`,
].join("|")})`;
const VALUE = "([cell|pixel] (value|values)|class|point|elevation|elevations|height|heights|altitude)";
/** Over fewer degrees of latitude, cells are near enough the same size. */
const EVEN_DEGREES = 2;

const hasUnevenCells = ({ crs, bounds }: Source) =>
  (crs?.geographic || crs?.id === WEB_MERCATOR) && bounds && bounds[3] - bounds[1] > EVEN_DEGREES;

function tellClasses(input: Raster, tally: Tally, what: string, cells: string): Outcome {
  const rows = tally.extents
    .toSorted((a, b) => b.cells - a.cells)
    .map(({ value, cells }): [number, string, number] => [value, className(input, value), cells]);
  const said = rows.map(([, name, count]) => `${name.replace(/^-?\d+$/, "class $&")} (${counted(count, "cell")})`);
  return {
    answer: `There ${rows.length === 1 ? "is" : "are"} ${counted(rows.length, "class", "classes")} in ${what}, commonest first: ${listed(said, "and", 8)}. ${cells}`,
    table: {
      name: `${input.name}_classes`,
      columns: [
        { name: "value", type: "real" },
        { name: "class", type: "text" },
        { name: "cells", type: "integer" },
      ],
      rows: rows.slice(0, MOST_GROUPS),
      total: rows.length,
      chart: { label: 1, figure: 2 },
    },
  };
}

export default defineOp({
  name: "describe_band",
  title: "Describe a raster band",
  summary:
    "Answers with the minimum, quartiles, maximum and mean of a whole raster band, or with its commonest classes. Cells without data are left out.",
  args: {
    input: raster("Which raster", { placed: false }),
    band: optional(band("Which band, if not the first", "input")),
    statistics: optional(cellStatistics("Which figures, if not all")),
  },
  phrases: [
    `${ASK} [the] ${STATISTIC} [${VALUE} (of|in|on|across)|of|in] ${BAND} [value]`,
    `${ASK} [the|a|some] [summary|basic|raster|band|cell] (statistics|stats|distribution|quartiles|quantiles) (of|for|on) [[the] ${VALUE} (of|in)] ${BAND}`,
    `(describe|summarize|summarise) ([the] ${VALUE} (of|in) ${BAND}|(band {band}|the {band} band) (of|in) {input})`,
    `how (high {statistics=max}|low {statistics=min}) does {input} (get|go)`,
    "(what is|what's|whats) the (highest {statistics=max}|lowest {statistics=min}) (point|ground) {input=the elevation}",
  ],
  examples: {
    "what is the highest elevation?": { input: "heights.tif", statistics: ["max"] },
    "statistics of band 4 of the scene": { input: "scene.tif", band: 4 },
  },
  say({ input, band, statistics }, scope) {
    const { bands, content } = input.raster!;
    if (content === "classes" && statistics?.some((name) => ["mean", "median", "std", "sum"].includes(name)))
      scope.caution(`${input.label} seems to hold classes. If so, sums and means of their codes mean nothing.`);
    if (/aspect/i.test(input.name)) scope.caution("Directions cannot be averaged: 350° and 10° give south.");
    const what = `${bands.length > 1 ? `band ${band ?? 1} of ` : ""}${input.label}`;
    return statistics
      ? `Work out the ${listed(statistics.map((name) => CELL_STATISTICS[name][0]!))} of ${what}`
      : `Describe the values of ${what}`;
  },
  run({ input, band = 1, statistics }, engine, _, { input: source }) {
    const classes = !statistics && input.hasClasses;
    const tally = tallyBand(engine, input, band, classes || statistics?.includes("majority"));
    const what = `${input.bands.length > 1 ? `band ${band} of ` : ""}${saySubject(subjectOf(source))}`;
    if (tally.count === 0) return { answer: `There are no cells with data in ${what}.` };
    const empty = input.width * input.height - tally.count;
    const cells = `It has ${counted(tally.count, "cell")} with data, and ${empty ? figure(empty) : "none"} without.`;
    if (hasUnevenCells(source) && statistics?.every((name) => /min|max|range|count|sum/.test(name)) !== true)
      engine.report.note("Every cell counts the same, though those nearer a pole cover less ground.");
    if (classes) return tellClasses(input, tally, what, cells);

    const { unit } = input.bands[band - 1]!;
    const say = (value: number) => `${figure(value)}${unit ? ` ${unit}` : ""}`;
    const quartiles =
      !statistics || statistics.includes("median") ? quartilesOf(engine, input, band, tally) : undefined;
    const about = quartiles?.error ? "about " : "";
    if (quartiles?.error)
      engine.report.note(`The median and quartiles are approximate, to within ${figure(quartiles.error, 2)}.`);
    const [lower = NaN, median = NaN, upper = NaN] = quartiles?.values ?? [];
    const get = (name: CellStatistic) => tally.get(name)!;
    if (statistics) {
      if (empty) engine.report.note(`Left out ${counted(empty, "cell")} with no data.`);
      const valueOf = (name: CellStatistic) => {
        if (name === "majority") return listed(tally.commonest.map((value) => className(input, value)));
        if (name === "range") return `${say(get(name))}, from ${say(get("min"))} to ${say(get("max"))}`;
        return name === "median" ? about + say(median) : name === "count" ? figure(tally.count) : say(get(name));
      };
      const sentences = statistics.map((name) => `The ${CELL_STATISTICS[name][0]} of ${what} is ${valueOf(name)}.`);
      return { answer: sentences.join(" ") };
    }
    const figures = {
      minimum: get("min"),
      "lower quartile": lower,
      median,
      "upper quartile": upper,
      maximum: get("max"),
      mean: get("mean"),
      "standard deviation": get("std"),
    };
    return {
      answer: `The values of ${what} run from ${say(figures.minimum)} to ${say(figures.maximum)}. The mean is ${say(figures.mean)} and the median ${about}${say(median)}, and the middle half lies between ${about}${say(lower)} and ${say(upper)}. ${cells}`,
      table: {
        name: `${input.name}_statistics`,
        columns: [
          { name: "cells", type: "integer" },
          { name: "empty", type: "integer" },
          ...Object.keys(figures).map((name) => ({ name, type: "real" as const, ...(unit && { unit }) })),
        ],
        rows: [[tally.count, empty, ...Object.values(figures)]],
        total: 1,
      },
    };
  },
});
