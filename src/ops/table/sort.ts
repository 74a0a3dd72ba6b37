import type { Field, Value } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { quoted, ROW_ID } from "../../engine/sql.ts";
import { counted, figure } from "../../engine/wording.ts";
import { rows } from "../args/dataset.ts";
import { quantity, sayQuantity, sizeOf, unitFor } from "../args/quantity.ts";
import { choice, number } from "../args/simple.ts";
import { defineOp, derived, optional } from "../define.ts";
import { Problem } from "../scope.ts";
import { sayValue } from "../shared/aggregate.ts";
import { folded, numberIn } from "../shared/condition-sql.ts";
import { loadTable, stored } from "../shared/load-table.ts";

/** Up to so many rows are also named in a sentence. */
const MOST_SAID = 10;

const order = choice("In which order", {
  ascending: [
    "asc",
    "increasing",
    "low to high",
    "lowest to highest",
    "smallest to largest",
    "lowest first",
    "smallest first",
    "shortest first",
    "earliest first",
    "a to z",
    "alphabetical",
    "alphabetically",
  ],
  descending: [
    "desc",
    "decreasing",
    "high to low",
    "highest to lowest",
    "largest to smallest",
    "highest first",
    "largest first",
    "biggest first",
    "longest first",
    "latest first",
    "newest first",
    "z to a",
  ],
});

const GET =
  "[keep|select|extract|get|find|list|pick [out]|give me|show [me]|name|(what|which) (is|are)|what's] [only|just]";
const MOST =
  "((highest|most|largest|biggest|greatest|longest|latest) {order=descending}|(lowest|least|fewest|smallest|shortest|earliest) {order=ascending})";
const BIGGEST = "((largest|biggest) {order=descending}|smallest {order=ascending})";
const LONGEST = "(longest {order=descending}|shortest {order=ascending})";
const SIZED = `(${BIGGEST} {by=size}|${LONGEST} {by=length})`;
const TOP = "(top {order=descending}|bottom {order=ascending})";
const NOUNS = [
  `[the] ${TOP} {limit} [[of] {input}] (by|on|in terms of) {by}`,
  `[the] {limit} [of] {input} (with|that have|having) the ${MOST} {by}`,
  `[the] {limit} ${MOST} {input} by {by}`,
  `[the] ({limit} ${SIZED} [of]|${SIZED} {limit} [of]) {input}`,
];

/** Rows by the field most likely to be their name, with the value that they were sorted on. */
function sayRows(input: Layer, by: Field, chosen: readonly Value[][]): string {
  const texts = input.fields.filter(({ name, type }) => type === "text" && name !== by.name);
  const label = texts.find(({ name }) => /name|title|label/i.test(name)) ?? texts[0];
  const size = sizeOf(by.name);
  const said = chosen.map(([fid, value]) => {
    const name = (label && input.row(Number(fid), [label.name])!.values[0]) ?? `row ${String(fid)}`;
    return `${String(name)} (${sayValue(value!, by)}${size && value !== null ? ` ${unitFor(size).label}` : ""})`;
  });
  return said.join(", ");
}

const count = number("How many rows should be kept", { min: 1, whole: true });

/** Read as a plain number, "the top 10%" would keep ten rows. */
const rowCount: typeof count = {
  ...count,
  bind(words, scope) {
    if (/%|per ?cent/i.test(words)) throw new Problem(`Give a number of rows in place of ${words}.`);
    return count.bind(words, scope);
  },
};

const direction = (said?: string, limit?: number) => said ?? (limit ? "descending" : "ascending");

export default defineOp({
  name: "sort",
  title: "Sort, or keep the top",
  summary: "Sorts rows by a field or by ground size, and can keep only the top or bottom few.",
  args: {
    input: rows("Which layer or table"),
    by: quantity("By which field or size"),
    order: optional(order),
    limit: optional(rowCount),
  },
  askable: true,
  phrases: [
    "(sort|order|arrange) [{input}] [(by|on) {by} [[,] [in|from] {order} [order]]]",
    "rank [{input}] (by|on) {by} ({order=descending}|[,] [in|from] {order} [order])",
    ...NOUNS.map((noun) => `${GET} ${noun}`),
    `(which|what) ({limit=1}|{limit}) ([of] {input}|one) (has|have) the ${MOST} {by}`,
    `(which|what) ({limit=1}|{limit}) ([of] {input}|one) (is|are) [the] ${SIZED}`,
    `${GET} the {limit=1} (${SIZED} [of] {input}|{input} (with|that has) the ${MOST} {by})`,
  ],
  nouns: [
    ...NOUNS,
    "{input} sorted by {by} [{order}]",
    `the {limit=1} (${SIZED} {input}|{input} with the ${MOST} {by})`,
  ],
  examples: {
    "sort the estates by value, highest first": { input: "estates.gpkg", by: "value", order: "descending" },
    "keep the 5 largest parishes": { input: "parishes.gpkg", by: "$area", order: "descending", limit: 5 },
    "which borehole has the lowest depth?": { input: "boreholes.gpkg", by: "depth", order: "ascending", limit: 1 },
  },
  say({ input, by, order, limit }) {
    const end = direction(order, limit) === "descending" ? "highest" : "lowest";
    return limit
      ? `Keep the ${figure(limit)} of ${input.label} with the ${end} ${sayQuantity(by.name)}`
      : `Sort ${input.label} by ${sayQuantity(by.name)}, ${end} first`;
  },
  picks: ({ by, order, limit }) =>
    limit
      ? `the ${figure(limit)} with the ${direction(order, limit) === "descending" ? "highest" : "lowest"} ${sayQuantity(by.name)}`
      : undefined,
  result: ({ input, order, limit }) =>
    derived(input, limit ? `${direction(order, limit) === "descending" ? "top" : "bottom"}${limit}` : "sorted"),
  async run({ input, by, order, limit }, engine) {
    const { duckdb, table } = await loadTable(engine, input, [by.name]);
    const [column, name] = [quoted(by.name), sayQuantity(by.name)];
    const descending = direction(order, limit) === "descending";
    // Numbers kept as text go by their size, so that 9 comes before 10.
    const keys = by.type === "text" ? [numberIn(column), `strip_accents(${folded(column)})`] : [column];
    const ordering = keys.map((key) => `${key} ${descending ? "DESC" : "ASC"} NULLS LAST`).join();
    const sorted = [
      ...duckdb.select(`SELECT ${quoted(ROW_ID)}, ${stored(column, by.type)} FROM ${table} ORDER BY ${ordering}, 1`),
    ];
    const filled = sorted.filter(([, value]) => value !== null);
    const chosen = limit ? filled.slice(0, limit) : sorted;
    const writer = engine.derive(input);
    for (const [index, [fid]] of chosen.entries()) {
      engine.report.progress(index / chosen.length);
      writer.add(input.geometry ? input.row(Number(fid))!.wkb : null, [Number(fid)]);
    }
    const gaps = sorted.length - filled.length;
    if (gaps) engine.report.note(`${limit ? "Left out" : "Put last"} ${counted(gaps, "row")} with no ${name}.`);
    if (!limit) return { data: writer.finish() };
    const tied = filled.slice(limit).filter(([, value]) => value === chosen.at(-1)![1]).length;
    if (tied) engine.report.note(`Left out ${counted(tied, "later row")} with the same ${name} as the last one kept.`);
    if (chosen.length < limit)
      engine.report.note(`${input.name} has only ${counted(chosen.length, "row")} with a ${name}.`);
    const said = chosen.length > 0 && chosen.length <= MOST_SAID;
    const answer = said ? `${descending ? "Highest" : "Lowest"} ${name}: ${sayRows(input, by, chosen)}.` : undefined;
    return { data: writer.finish(), answer };
  },
});
