import { counted, figure } from "../../engine/wording.ts";
import type { FieldSummary } from "../../workspace/dataset.ts";
import { withRanking } from "../args/bind-ranking.ts";
import { type Condition, condition, sayCondition } from "../args/condition.ts";
import { rows } from "../args/dataset.ts";
import { fields } from "../args/fields.ts";
import { isDescending, rowCount, sayTopRows, sortOrder } from "../args/order.ts";
import { sayQuantity } from "../args/quantity.ts";
import { rankedBy } from "../args/ranked-by.ts";
import { defineOp, derived, optional } from "../define.ts";
import { Problem, type Source } from "../scope.ts";
import { rankRows, takeRows } from "../shared/rank-rows.ts";
import { rowsTable } from "../shared/telling/rows-table.ts";
import { sayEach, sayFound, sayTop } from "../shared/telling/sentences.ts";
import { narrowed, rowWord, someOf } from "../shared/telling/subject.ts";

const LIST = "(list|show [me]|give me|tell me|what are)";
const SORTED = "[[,] (sorted|ordered|in order) (by|of) {by} [[,] {order}]]";

interface Asked {
  input: Source;
  where?: Condition;
  by?: FieldSummary;
  order?: string;
  limit?: number;
}

/** The figure that the rows go by: the one asked for, else what an earlier step sorted on or worked out. */
function ordering({ input, by, order, limit }: Asked): { by?: FieldSummary; descending: boolean } {
  if (by) return { by, descending: isDescending(order, limit) };
  const worked = input.ranked?.by ?? input.fields.find(({ name }) => name === input.grouped?.figures[0]);
  return { by: worked, descending: order ? order === "descending" : (input.ranked?.descending ?? true) };
}

function picks(asked: Asked): string | undefined {
  const { where, limit } = asked;
  const { by, descending } = ordering(asked);
  const top = limit && (by ? sayTopRows(by, descending, limit) : `the first ${figure(limit)}`);
  return [where && `where ${sayCondition(where)}`, top].filter(Boolean).join("; ") || undefined;
}

export default defineOp({
  name: "query",
  title: "List rows",
  summary:
    "Answers with the rows of a layer, a table or an earlier step's result, and how many there are. It can filter, sort and keep the top few, and saves nothing.",
  args: {
    input: withRanking(rows("Which layer or table")),
    where: optional(condition("Which rows, if not all")),
    by: optional(rankedBy("Which field or size should they be sorted by")),
    order: optional(sortOrder),
    limit: optional(rowCount),
    fields: optional(fields("Which fields should be shown")),
  },
  phrases: [
    `list [all] [[the] (rows|features|records) (of|in)] {input} ${SORTED}`,
    `${LIST} [all] [the] (rows|features|records) (of|in) {input} ${SORTED}`,
    `${LIST} the first {limit} [(rows|features|records) (of|in)] {input}`,
    `list {fields} (of|for) {input} ${SORTED}`,
    `${LIST} the names {fields=name} of {input} ${SORTED}`,
    `query {input} [where {where}] ${SORTED} [[,] limit {limit}]`,
    "(which|what) [of] {input}",
  ],
  examples: {
    "list the rows of the estates": { input: "estates.gpkg" },
    "query the boreholes where owner is city, sorted by depth, highest first, limit 3": {
      input: "boreholes.gpkg",
      where: { field: "owner", is: "=", value: "city" },
      by: "depth",
      order: "descending",
      limit: 3,
    },
    "list code and rooms of the estates": { input: "estates.gpkg", fields: ["code", "rooms"] },
  },
  say(asked) {
    const { by, descending } = ordering(asked);
    if (asked.order && !by) throw new Problem("An order needs a field or size to sort by.");
    const which = picks(asked);
    const sorted = asked.by && !asked.limit;
    const order = sorted ? `, by ${sayQuantity(by!.name)}, ${descending ? "highest" : "lowest"} first` : "";
    return `List the ${rowWord(asked.input)}s of ${asked.input.label}${which ? `: ${which}` : ""}${order}`;
  },
  picks,
  result(asked) {
    const which = picks(asked);
    return which ? derived(asked.input, "found", { ...someOf(asked.input, which), unsaved: true }) : undefined;
  },
  async run({ input: layer, where, limit, fields }, engine, _, asked) {
    const source = asked.input;
    const { by, descending } = ordering(asked);
    const subject = narrowed(source, where && `where ${sayCondition(where)}`);
    const telling = { layer, source, subject, rows: await rankRows(engine, layer, { where, by, descending }) };
    let kept = telling.rows;
    if (limit && by) {
      const filled = kept.filter(({ value }) => value !== null);
      if (filled.length < kept.length)
        engine.report.note(`Left out ${counted(kept.length - filled.length, "row")} with no ${sayQuantity(by.name)}.`);
      // One of two equals is no answer to "which".
      kept = filled.filter(({ value }, index) => index < limit || value === filled[limit - 1]!.value);
    } else if (limit) kept = kept.slice(0, limit);

    const table = rowsTable(engine, { ...telling, rows: kept }, by, fields);
    const data = where || limit ? takeRows(engine, layer, kept) : undefined;
    if (source.worded && !data && !asked.by) return { table };
    if (limit && by) return { data, table, answer: sayTop(telling, by, descending, limit === 1 ? 1 : kept.length) };
    // A limit without an order only shortens the table.
    table.total = telling.rows.length;
    return { data, table, answer: by ? sayEach(telling, by) : sayFound(telling) };
  },
});
