import { numberIn, quoted, ROW_ID } from "../../engine/sql.ts";
import { counted, figure } from "../../engine/wording.ts";
import { condition, namesIn, sayCondition, testsOf } from "../args/condition.ts";
import { rows } from "../args/dataset.ts";
import { sayQuantity } from "../args/quantity.ts";
import { flag } from "../args/simple.ts";
import { defineOp, derived } from "../define.ts";
import { conditionSql } from "../shared/condition-sql.ts";
import { columnOf, loadTable } from "../shared/load-table.ts";
import { narrowed, someOf, subjectOf } from "../shared/telling/subject.ts";

const KEEP = "(keep|select|extract|get|find|pick [out]|pull out|give me|show [me]|filter|export|take) [only|just]";
const DROP = "(remove|drop|delete|exclude|discard|throw (out|away)|get rid of) {drop=true}";
const WHERE = "[,] (where|with|whose|that|which|having|for which|in which|if|when|of)";
const ROWS = "[all] [the] (features|rows|records|ones|those)";

export default defineOp({
  name: "filter",
  summary: "Keeps, or drops, the rows that meet a condition on their fields.",
  args: {
    input: rows("Which layer or table should be filtered"),
    where: condition("Which rows"),
    drop: flag("Drop the rows that match, and keep the others"),
  },
  askable: true,
  phrases: [
    `(${KEEP}|${DROP}|only|just) ({input}|${ROWS} [(of|in|from) {input}]) ${WHERE} {where}`,
    `(${KEEP}|${DROP}) ${ROWS} ${WHERE} {where} (in|from) {input}`,
    `filter [{input}] [(by|on|for|to [keep] [only|just]|keeping [only]) [${ROWS} ${WHERE}] {where}]`,
    `from {input} [,] (${KEEP}|${DROP}) [${ROWS} ${WHERE}] {where}`,
    `(${KEEP}|${DROP}) {where} (from|in|out of) {input}`,
    `(${KEEP}|${DROP}) {input} {where}`,
    `(keep [only|just]|${DROP}) {where}`,
    "(which|what) [of] {input} (has|have|is|are|lie|stand) {where}",
    "keep {input} (unless|except where|except those (where|with)) {drop=true} {where}",
  ],
  nouns: [`({input}|${ROWS}) ${WHERE} {where}`, "{input} (have|has|are|is|lie|stand) {where}"],
  examples: {
    "keep the boreholes where depth is over 40": {
      input: "boreholes.gpkg",
      where: { field: "depth", is: ">", value: 40 },
    },
    "drop the trails whose surface is paved and width is under 2": {
      input: "trails.shp",
      where: {
        all: [
          { field: "surface", is: "=", value: "paved" },
          { field: "width", is: "<", value: 2 },
        ],
      },
      drop: true,
    },
  },
  say: ({ input, where, drop }) =>
    `${drop ? "Drop" : "Keep"} the ${input.kind === "table" ? "rows" : "features"} of ${input.label} where ${sayCondition(where)}`,
  picks: ({ where, drop }) => `${drop ? "except " : ""}where ${sayCondition(where)}`,
  result: ({ input, where, drop }) =>
    derived(input, "filtered", someOf(input, `${drop ? "except " : ""}where ${sayCondition(where)}`)),
  async run({ input, where, drop }, engine, _, checked) {
    const layerName = subjectOf(checked.input).name;
    const tests = testsOf(where);
    const names = namesIn(where);
    const { duckdb, table } = await loadTable(engine, input, names);
    const count = (sql: string) => duckdb.numbers(`SELECT count(*) FROM ${table} WHERE ${sql}`)[0];
    for (const { field, value } of tests) {
      if (typeof value !== "number" || columnOf(input, field).type !== "text") continue;
      const words = count(`trim(${quoted(field)}) != '' AND ${numberIn(quoted(field))} IS NULL`);
      if (words)
        engine.report.note(
          `${field} is text. ${counted(words, "value")} in it could not be read as a number, and did not match.`,
        );
    }
    const matches = conditionSql(where, input, duckdb);
    // Unless the condition asks about them, rows with no value may stay or go unawares.
    const asked = tests.flatMap(({ field, is }) => (is.endsWith("empty") ? field : []));
    for (const name of new Set(names.filter((name) => !asked.includes(name)))) {
      const gaps = count(`${quoted(name)} IS NULL`)!;
      if (gaps === 0) continue;
      const kept = count(`${quoted(name)} IS NULL AND (${matches}) != ${Boolean(drop)}`)!;
      const what = `${counted(gaps, "row")} with no ${sayQuantity(name)}`;
      engine.report.note(
        kept === 0 ? `Left out ${what}.` : `Kept ${kept < gaps ? `${figure(kept)} of the ` : ""}${what}.`,
      );
    }
    const matching = new Set<unknown>();
    for (const [fid] of duckdb.select(`SELECT ${quoted(ROW_ID)} FROM ${table} WHERE ${matches}`)) matching.add(fid);
    const writer = engine.derive(input);
    for (const { fid, wkb } of input.rows()) if (matching.has(fid) !== Boolean(drop)) writer.add(wkb, [fid]);
    engine.report.note(
      matching.size === 0
        ? `${layerName} has no row ${narrowed(checked.input, `where ${sayCondition(where)}`).which.join(" and ")}.`
        : `Kept ${figure(writer.count)} of the ${counted(input.count, "row")} of ${layerName}${checked.input.dataset ? "" : " that were left"}.`,
    );
    return { data: writer.finish() };
  },
});
