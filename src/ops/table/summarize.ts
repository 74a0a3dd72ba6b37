import { quoted } from "../../engine/sql.ts";
import { listed } from "../../engine/wording.ts";
import { withParts } from "../args/bind-parts.ts";
import { rows } from "../args/dataset.ts";
import { fields, namesOf } from "../args/fields.ts";
import { COUNT, sayStatistics, type Statistic, statistics, sumsSize } from "../args/statistics.ts";
import { anyUnit, type Unit } from "../args/unit.ts";
import { defineOp, optional } from "../define.ts";
import {
  checkUnit,
  noteGaps,
  quantitiesOf,
  sayUnit,
  statisticFields,
  sumsArea,
  statisticsSql,
} from "../shared/aggregate.ts";
import { noteLookalikes } from "../shared/groups.ts";
import { loadTable, stored } from "../shared/load-table.ts";
import { noteOverlaps } from "../shared/overlaps.ts";
import { rankRows } from "../shared/rank-rows.ts";
import { sayEach, UNCUT } from "../shared/telling/sentences.ts";
import { sayRows, subjectOf } from "../shared/telling/subject.ts";
import type { Result, Source } from "../scope.ts";
import type { FieldSummary } from "../../workspace/dataset.ts";

const ASK =
  "[what is|what's|what are|tell me|give me|show [me]|get|find|list|calculate|compute|work out|[make] a table of]";
const BY = "[,] (by|per|for each [value of]|of each|(grouped|group|broken down) by)";
const IN_UNIT = "[[,] in {unit}]";

function groupsOf(input: Source, by: FieldSummary[], list: Statistic[], unit?: Unit): Result {
  const subject = subjectOf(input);
  const figures = statisticFields(by, list, unit, sayRows(subject));
  const grouped = { keys: namesOf(by), figures: namesOf(figures) };
  const name = `${input.name}_by_${by[0]!.name}`;
  return { name, kind: "table", fields: [...by, ...figures], subject: { name: "groups", which: [] }, grouped };
}

export default defineOp({
  name: "summarize",
  title: "Summarize by group",
  summary: "Groups rows by fields, and makes a table with counts, sums, means and so on for each group.",
  args: {
    input: withParts(rows("Which layer or table")),
    by: fields("Which fields make the groups"),
    statistics: optional(statistics("What should be worked out for each group")),
    unit: optional(anyUnit("In which unit should an area or a length be")),
  },
  askable: true,
  phrases: [
    `(summarize|summarise|group|tabulate|break down) [{input}] (by|per) {by} [[,] (with|giving|showing|and (get|give|show|calculate|compute)|:) {statistics}] ${IN_UNIT}`,
    `${ASK} {statistics} ${IN_UNIT} ((of|in|for) {input} ${IN_UNIT} ${BY} {by}|${BY} {by} [(of|in) {input}]) ${IN_UNIT}`,
    `(count|tally|how many|${ASK} [the|a] (number|count|tally) of) {input} [are there] ${BY} {by} [are there]`,
    "(frequency|frequencies|counts) of {by} in {input}",
    `how many {unit} of {input} [are there] {statistics=total size} ${BY} {by}`,
  ],
  examples: {
    "count the boreholes by owner": { input: "boreholes.gpkg", by: "owner" },
    "total area and mean value of the estates per tenure, in hectares": {
      input: "estates.gpkg",
      by: "tenure",
      statistics: [
        { stat: "sum", field: "$area" },
        { stat: "mean", field: "value" },
      ],
      unit: "ha",
    },
  },
  say: ({ input, by, statistics = COUNT, unit }) =>
    `Make a table of ${sayStatistics(statistics)} for each ${listed(namesOf(by))} in ${input.label}${sayUnit(statistics, unit)}`,
  result({ input, by, statistics = COUNT, unit }) {
    checkUnit(statistics, unit);
    return { ...groupsOf(input, by, statistics, unit), worded: true };
  },
  async run({ input, by, statistics = COUNT, unit }, engine, _, checked) {
    const loaded = await loadTable(engine, input, [...namesOf(by), ...quantitiesOf(statistics)]);
    const keys = by.map(({ name }) => quoted(name)).join();
    const columns = [...by.map(({ name, type }) => stored(quoted(name), type)), ...statisticsSql(statistics, unit)];
    const groups = [
      ...loaded.duckdb.select(`SELECT ${columns.join()} FROM ${loaded.table} GROUP BY ${keys} ORDER BY ${keys}`),
    ];
    const add = [...by, ...statisticFields(by, statistics, unit)];
    const writer = engine.newLayer({ name: input.name, geometry: undefined, add });
    for (const group of groups) writer.add(null, [], group);
    for (const [index, { name }] of by.entries()) {
      const values = groups.map((group) => group[index] ?? null);
      if (values.includes(null)) engine.report.note(`The rows with no ${name} form a group of their own.`);
      noteLookalikes(engine, name, values);
    }
    if (groups.length === 0) engine.report.note(`${input.name} is empty, so there are no groups.`);
    noteGaps(engine, loaded, statistics);
    if (sumsArea(statistics)) noteOverlaps(engine, input);
    const data = writer.finish();
    const source: Source = { ...groupsOf(checked.input, by, statistics, unit), ref: "", label: "" };
    const figure = source.fields[by.length]!;
    const ranked = await rankRows(engine, data, { by: figure, descending: true });
    const each = sayEach({ layer: data, source, subject: source.subject!, rows: ranked }, figure);
    return { data, answer: checked.input.uncut && statistics.some(sumsSize) ? `${each} ${UNCUT}` : each };
  },
});
