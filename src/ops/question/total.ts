import type { Engine } from "../../engine/engine.ts";
import type { Value } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { figure } from "../../engine/wording.ts";
import { rows } from "../args/dataset.ts";
import { COUNT, sayStatistic, sayStatistics, type Statistic, statistics } from "../args/statistics.ts";
import { anyUnit, type Unit } from "../args/unit.ts";
import { defineOp, optional } from "../define.ts";
import { checkUnit, noteGaps, quantitiesOf, statisticName, statisticsSql, unitOf } from "../shared/aggregate.ts";
import { loadTable } from "../shared/load-table.ts";
import { overlappingUnion } from "../shared/overlaps.ts";
import { withParts } from "../args/bind-parts.ts";
import type { Source } from "../scope.ts";
import { handyUnit, sayFigure } from "../shared/telling/figures.ts";
import { UNCUT } from "../shared/telling/sentences.ts";
import { rowWord, saySubject, subjectOf, thereAre } from "../shared/telling/subject.ts";

const ASK = "[what is|what's|whats|what are|tell me|give me|show [me]|get|find|report|calculate|compute|work out]";
const ALTOGETHER = "[in total|altogether|in all|overall|combined|all together]";
const IN_UNIT = "[[,] in {unit}]";

/** A size in the unit asked for. Otherwise in metres, and in a larger unit too where that reads better. */
function saySize(value: number, unit: Unit, asked?: Unit): string {
  const larger = handyUnit(unit, value);
  const also =
    larger !== unit && unit.symbol !== asked?.symbol ? ` (${figure(value / larger.size)} ${larger.label})` : "";
  return `${figure(value)} ${unit.label}${also}`;
}

function overlapOf(engine: Engine, input: Layer, unit: Unit, asked?: Unit): string {
  const union = overlappingUnion(engine, input);
  if (union === undefined) return " Any overlaps count twice; dissolve first to count them once.";
  if (!union) return "";
  return ` Some of them overlap. Counted once, they cover ${saySize(input.ground.area(union) / unit.size, unit, asked)}.`;
}

function sentence(
  engine: Engine,
  input: Layer,
  source: Source,
  statistic: Statistic,
  value: Value,
  asked?: Unit,
): string {
  const { stat, field } = statistic;
  const subject = subjectOf(source);
  if (!field) return `${thereAre(Number(value), subject, rowWord(source))}.`;
  // A field called "area" need not hold the area on the ground.
  const what = /^(area|length)$/i.test(field.name)
    ? `${sayStatistic({ stat, field: { ...field, name: `the field ${field.name}` } })} in ${saySubject(subject)}`
    : `${statisticName(statistic)} of ${saySubject(subject)}`;
  const unit = unitOf(statistic, asked);
  const summed = unit && stat === "sum";
  if (value === null && !(summed && input.count === 0))
    return `There is no ${what}, because there are ${input.count === 0 ? "none" : "too few values"}.`;
  if (!unit) {
    const plain = stat === "count" || stat === "distinct";
    return `The ${what} is ${plain ? figure(Number(value)) : sayFigure(value, { ...field, says: undefined })}.`;
  }
  const overlap = summed && unit.kind === "area" ? overlapOf(engine, input, unit, asked) : "";
  const whole = summed && source.uncut ? ` ${UNCUT}` : "";
  return `The ${what} is ${saySize(Number(value), unit, asked)}.${whole}${overlap}`;
}

export default defineOp({
  name: "total",
  summary:
    "Answers with a figure for a whole layer: its count, or the sum, mean, minimum or maximum of a field, area or length.",
  args: {
    input: withParts(rows("Which layer or table")),
    statistics: statistics("Which figure"),
    unit: optional(anyUnit("In which unit should an area or a length be")),
  },
  phrases: [
    `${ASK} {statistics} ${IN_UNIT} (of|in|for|across|among) {input} ${ALTOGETHER} ${IN_UNIT}`,
    `(what is|what's|whats|what are|tell me|give me|report) {statistics} ${IN_UNIT}`,
    `how many {input} {statistics=count} [are there|there are|do (I|we) have|are left|remain] ${ALTOGETHER}`,
    "(count|tally) [up] {statistics=count} ({input}|[the] (features|rows|records) (of|in) {input})",
    `how long (is|are) {input} ({statistics=total $length} ${ALTOGETHER}|on average {statistics=mean $length}) ${IN_UNIT}`,
    `how (big|large) (is|are) {input} ({statistics=total size} ${ALTOGETHER}|on average {statistics=mean size}) ${IN_UNIT}`,
    `how (much (land|area|ground)|many {unit}) (do|does) {input} cover {statistics=total $area} ${ALTOGETHER} ${IN_UNIT}`,
    `how many {unit} (of {input} [are there|is there|do (I|we) have]|(is|are) {input}) {statistics=total size} ${ALTOGETHER}`,
    `how many {unit} {input} {statistics=total size} ${ALTOGETHER}`,
    `how much {input} {statistics=total size} ${IN_UNIT}`,
    `${ASK} [the] [total] (area {statistics=total $area}|length {statistics=total $length}) ${IN_UNIT} {input} ${IN_UNIT}`,
  ],
  examples: {
    "what is the total length of the trails in km?": {
      input: "trails.shp",
      statistics: [{ stat: "sum", field: "$length" }],
      unit: "km",
    },
    "what's the average depth of the boreholes?": {
      input: "boreholes.gpkg",
      statistics: [{ stat: "mean", field: "depth" }],
    },
    "how many estates are there?": { input: "estates.gpkg", statistics: COUNT },
  },
  say({ input, statistics, unit }) {
    checkUnit(statistics, unit);
    return `Work out ${sayStatistics(statistics)} in ${input.label}${unit ? `, in ${unit.label}` : ""}`;
  },
  async run({ input, statistics, unit }, engine, _, checked) {
    // A plain count is not worth starting DuckDB for.
    let values: Value[] = statistics.map(() => input.count);
    if (statistics.some(({ field }) => field)) {
      const loaded = await loadTable(engine, input, quantitiesOf(statistics));
      values = [...loaded.duckdb.select(`SELECT ${statisticsSql(statistics, unit).join()} FROM ${loaded.table}`)][0]!;
      noteGaps(engine, loaded, statistics);
    }
    return {
      answer: statistics
        .map((item, index) => sentence(engine, input, checked.input, item, values[index]!, unit))
        .join(" "),
    };
  },
});
