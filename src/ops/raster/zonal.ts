import type { Band, Raster } from "../../engine/raster.ts";
import type { Report } from "../../engine/report.ts";
import { counted, listed } from "../../engine/wording.ts";
import type { FieldSummary } from "../../workspace/dataset.ts";
import { distinctFields } from "../../engine/field.ts";
import { cautionIfApart } from "../args/area.ts";
import { band } from "../args/band-number.ts";
import { CELL_STATISTICS, type CellStatistic, cellStatistics } from "../args/cell-statistics.ts";
import { layer, raster } from "../args/dataset.ts";
import { defineOp, derived, optional } from "../define.ts";
import { className } from "../shared/cells/classes.ts";
import { rasterField } from "../shared/cells/field-names.ts";
import { withFigures } from "../shared/telling/subject.ts";

const DEFAULT: CellStatistic[] = ["mean"];

const oneOf = (statistic: CellStatistic) => `(${[...new Set([statistic, ...CELL_STATISTICS[statistic]])].join("|")})`;
const COMMON = ["mean", "sum", "min", "max"] as const;
const SINGLES = Object.keys(CELL_STATISTICS).map((name) => [name as CellStatistic]);
const PAIRS = COMMON.flatMap((first) =>
  [...COMMON, "std" as const, "median" as const].flatMap((next) => (next === first ? [] : [[first, next]])),
);
const TRIPLES: CellStatistic[][] = [
  ["min", "max", "mean"],
  ["min", "mean", "max"],
  ["mean", "min", "max"],
];
/** Spelled out, because two open slots side by side would fit any words. Other lists need an "of" after them. */
const STATISTIC = `(${[...SINGLES, ...PAIRS, ...TRIPLES]
  .map((list) => `${list.map(oneOf).join(" [,] [and] [the] ")} {statistics=${list.join(", ")}}`)
  .join("|")})`;
const RASTER = "[band {band} of|the {band} band of] {raster}";
const WHAT = `[the] (${STATISTIC} [[cell|pixel] (value|values|class)] [of] ${RASTER}|{statistics} of ${RASTER})`;
/** Rasters that people speak of as if they were in the folder, with the words that make them. */
const MADE = "(slope {raster=the slope of the elevation}|ndvi {raster=the NDVI of the image})";
const EACH = "((in|for|within|inside|over|across|under|of) (each|every) [[one] of]|per|by)";
const ASK = "[calculate|compute|work out|get|find|add|show [me]|give me|tell me|(what is|what's|whats|what are)]";
const ZONAL = `[run|do|calculate|compute] zonal (statistics|stats|${STATISTIC} [statistics|stats]|(statistics|stats) ${STATISTIC})`;

function fieldsFor(
  name: string,
  bands: readonly Band[],
  statistics: readonly CellStatistic[],
  band: number | undefined,
): FieldSummary[] {
  const part = bands.length > 1 ? [bands[(band ?? 1) - 1]!.name || `band${band ?? 1}`] : [];
  return statistics.map((statistic) => ({
    ...rasterField([statistic, name, ...part], "real", CELL_STATISTICS[statistic].join(" ")),
    says: `${CELL_STATISTICS[statistic][0]} of ${[name, ...part].join(" ")}`,
    unit: statistic === "count" ? "" : bands[(band ?? 1) - 1]!.unit,
  }));
}

function noteClassNames(report: Report, classes: Raster, majorities: readonly number[]): void {
  const named = [...new Set(majorities)]
    .toSorted((a, b) => a - b)
    .flatMap((code) => {
      const name = className(classes, code);
      return name === String(code) ? [] : `${code} is ${name}`;
    });
  if (named.length > 0) report.note(`The majority is a code of ${classes.name}: ${listed(named, "and", 20)}.`);
}

export default defineOp({
  name: "zonal",
  title: "Zonal statistics",
  summary:
    "Adds to each polygon the mean, median, sum, minimum, maximum, range, count, standard deviation or majority of a raster's cells in it.",
  args: {
    input: layer("Which polygons are the zones", ["polygon"]),
    raster: raster("Which raster holds the values"),
    statistics: optional(cellStatistics("Which statistics are wanted, if not the mean")),
    band: optional(band("Which band holds the values", "raster")),
  },
  askable: true,
  phrases: [
    `${ASK} ${WHAT} ${EACH} {input} [on average]`,
    `${ASK} [the] ${STATISTIC} [of] ${RASTER} (in|within|inside|over|across|for|of) {input}`,
    `${ASK} [the] ${STATISTIC} ${MADE} ${EACH} {input}`,
    `(add|attach|append|write) ${WHAT} to [each|every] [of] {input}`,
    `give [each|every] [of] {input} [its|their] ${WHAT} [(in|inside|within) (it|them)]`,
    `(for|in|per) [each|every] [of] {input} [,] ${ASK} ${WHAT}`,
    `(add up|sum up|total up) {statistics=sum} ${RASTER} ${EACH} {input}`,
    `(summarize|summarise) ${RASTER} ${EACH} {input}`,
    `${ZONAL} [,] [of|for|on|from] ${RASTER} [,] (${EACH}|in|for|over|on|using|with) {input} [as [the] zones] [(,|with) {statistics}]`,
    `${ZONAL} (for|on|by|per) {input} (using|from|with|on|of) ${RASTER} [(,|with) {statistics}]`,
    `${ZONAL} [of ${RASTER}|for {input}]`,
    `how (high {statistics=max}|low {statistics=min}) does {raster} (get|go) ${EACH} {input}`,
  ],
  nouns: [`${WHAT} ${EACH} {input}`, `{input} with [their] ${STATISTIC} [of] {raster}`],
  examples: {
    "average heights in each parish": { input: "parishes.gpkg", raster: "heights.tif", statistics: ["mean"] },
    "add the lowest and highest heights to the estates": {
      input: "estates.gpkg",
      raster: "heights.tif",
      statistics: ["min", "max"],
    },
    "zonal statistics of band 4 of the scene by estates": { input: "estates.gpkg", raster: "scene.tif", band: 4 },
  },
  say({ input, raster, statistics = DEFAULT, band }) {
    const names = listed(statistics.map((statistic) => CELL_STATISTICS[statistic][0]!));
    const part = raster.raster!.bands.length > 1 ? `band ${band ?? 1} of ` : "";
    return `Add to each polygon of ${input.label} the ${names} of ${part}${raster.label} in it`;
  },
  result({ input, raster, statistics = DEFAULT, band }, scope) {
    cautionIfApart(input, raster, scope);
    const { bands, content } = raster.raster!;
    if (content === "classes" && statistics.some((statistic) => ["mean", "median", "std"].includes(statistic)))
      scope.caution(
        `${raster.label} seems to hold classes. If so, ask for the majority: a mean of codes means nothing.`,
      );
    if (/aspect/i.test(raster.name) && statistics.includes("mean"))
      scope.caution(
        "Directions cannot be averaged: 350° and 10° give south. Reclassify them, and ask for the majority.",
      );
    const fields = distinctFields([...input.fields, ...fieldsFor(raster.name, bands, statistics, band)]);
    return derived(input, `${statistics.length > 1 ? "zonal" : statistics[0]}_${raster.name}`, {
      fields,
      style:
        content === "classes" && statistics[0] === "majority"
          ? { kind: "categories", field: fields[input.fields.length]!.name }
          : undefined,
      ...withFigures(input, fields.slice(input.fields.length)),
    });
  },
  async run({ input, raster, statistics = DEFAULT, band }, engine) {
    const { tallyZones } = await import("../shared/cells/zone-tallies.ts");
    const majority = statistics.includes("majority");
    const zones = tallyZones(engine, input, raster, band ?? 1, majority || statistics.includes("median"));
    const ties = majority ? [...zones.values()].filter(({ tally }) => tally.commonest.length > 1).length : 0;
    if (ties) engine.report.note(`The majority is a tie in ${counted(ties, "zone")}, and the lowest value was taken.`);
    if (majority && (band ?? 1) === 1)
      noteClassNames(
        engine.report,
        raster,
        [...zones.values()].flatMap(({ tally }) => tally.commonest.slice(0, 1)),
      );
    const writer = engine.derive(input, { add: fieldsFor(raster.name, raster.bands, statistics, band) });
    for (const { fid, shape } of input.features()) {
      const { tally } = zones.get(fid)!;
      writer.add(
        shape,
        [fid],
        statistics.map((statistic) => tally.get(statistic)),
      );
    }
    return { data: writer.finish() };
  },
});
