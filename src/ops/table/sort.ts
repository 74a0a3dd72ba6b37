import { counted, figure } from "../../engine/wording.ts";
import { rows } from "../args/dataset.ts";
import { isDescending, rowCount, sayTopRows, sortOrder } from "../args/order.ts";
import { sayQuantity } from "../args/quantity.ts";
import { rankedBy } from "../args/ranked-by.ts";
import { defineOp, derived, optional } from "../define.ts";
import { rankRows, takeRows } from "../shared/rank-rows.ts";
import { sayTop } from "../shared/telling/sentences.ts";
import { someOf, subjectOf } from "../shared/telling/subject.ts";

const GET =
  "[keep|select|extract|get|find|list|pick [out]|give me|show [me]|name|(what|which) (is|are)|what's] [only|just]";
const MOST =
  "((highest|most|largest|biggest|greatest|longest|latest) {order=descending}|(lowest|least|fewest|smallest|shortest|earliest) {order=ascending})";
const BIGGEST = "((largest|biggest) {order=descending}|smallest {order=ascending})";
const LONGEST = "(longest {order=descending}|shortest {order=ascending})";
const DIMENSIONS = [
  ["deepest", "shallowest", "depth"],
  ["widest", "narrowest", "width"],
  ["highest", "lowest", "elevation"],
].map(([most, least, by]) => `(${most} {order=descending}|${least} {order=ascending}) {by=${by}}`);
const SIZED = `(${BIGGEST} {by=size}|${LONGEST} {by=length}|${DIMENSIONS.join("|")}|tallest {order=descending} {by=height})`;
const TOP = "(top {order=descending}|bottom {order=ascending})";
const NOUNS = [
  `[the] ${TOP} {limit} [[of] {input}] (by|on|in terms of) {by}`,
  `[the] {limit} [of] {input} (with|that have|having) the ${MOST} {by}`,
  `[the] {limit} ${MOST} {input} by {by}`,
  `[the] ({limit} ${SIZED} [of]|${SIZED} {limit} [of]) {input}`,
];

export default defineOp({
  name: "sort",
  title: "Sort, or keep the top",
  summary: "Sorts rows by a field or by ground size, and can keep only the top or bottom few.",
  args: {
    input: rows("Which layer or table"),
    by: rankedBy("By which field or size"),
    order: optional(sortOrder),
    limit: optional(rowCount),
  },
  askable: true,
  phrases: [
    "(sort|order|arrange) [{input}] [(by|on) {by} [[,] [in|from] {order} [order]]]",
    "rank [{input}] (by|on) {by} ({order=descending}|[,] [in|from] {order} [order])",
    ...NOUNS.map((noun) => `${GET} ${noun}`),
    `(which|what) ({limit=1}|{limit}) ([of] {input}|one) (has|have) the ${MOST} {by}`,
    `(which|what) ({limit=1}|{limit}) ([of] {input}|one) (is|are) [the] ${SIZED} [one|ones]`,
    `(which|what) ({limit=1}|{limit}) ([of] {input}|one) (is|are) [the] ${BIGGEST} (by|in) {by}`,
    `(which|what) ({limit=1}|{limit}) [of] {input} (covers|cover) the (most {order=descending}|least {order=ascending}) (ground|land|area) {by=$area}`,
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
    const end = isDescending(order, limit) ? "highest" : "lowest";
    return limit
      ? `Keep the ${figure(limit)} of ${input.label} with the ${end} ${sayQuantity(by.name)}`
      : `Sort ${input.label} by ${sayQuantity(by.name)}, ${end} first`;
  },
  picks: ({ by, order, limit }) => (limit ? sayTopRows(by, isDescending(order, limit), limit) : undefined),
  result({ input, by, order, limit }) {
    const descending = isDescending(order, limit);
    return derived(input, limit ? `${descending ? "top" : "bottom"}${limit}` : "sorted", {
      ...someOf(input, limit ? `among ${sayTopRows(by, descending, limit)}` : undefined),
      ranked: { by, descending },
      worded: Boolean(limit),
    });
  },
  async run({ input, by, order, limit }, engine, _, { input: source }) {
    const descending = isDescending(order, limit);
    const name = sayQuantity(by.name);
    const sorted = await rankRows(engine, input, { by, descending });
    const filled = sorted.filter(({ value }) => value !== null);
    const chosen = limit ? filled.slice(0, limit) : sorted;
    const data = takeRows(engine, input, chosen);
    const gaps = sorted.length - filled.length;
    if (gaps) engine.report.note(`${limit ? "Left out" : "Put last"} ${counted(gaps, "row")} with no ${name}.`);
    if (!limit) return { data };
    const tied = filled.slice(limit).filter(({ value }) => value === chosen.at(-1)!.value).length;
    if (tied) engine.report.note(`Left out ${counted(tied, "later row")} with the same ${name} as the last one kept.`);
    const subject = subjectOf(source);
    if (chosen.length < limit)
      engine.report.note(`${subject.name} has only ${counted(chosen.length, "row")} with a ${name}.`);
    return { data, answer: sayTop({ layer: input, source, subject, rows: sorted }, by, descending, limit) };
  },
});
