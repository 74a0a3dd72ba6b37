import { type Field, freeName, type Value } from "../../engine/field.ts";
import { quoted, ROW_ID } from "../../engine/sql.ts";
import { counted, listed } from "../../engine/wording.ts";
import { rows } from "../args/dataset.ts";
import { fieldName, namesOf, sameName } from "../args/fields.ts";
import { type Formula, formula } from "../args/formula.ts";
import { sayQuantity } from "../args/quantity.ts";
import { defineOp, derived, optional } from "../define.ts";
import { loadTable, stored } from "../shared/load-table.ts";
import { withAdded, without } from "../shared/with-fields.ts";

const CALCULATE = "(calculate|compute|work out)";
const COLUMN = "(field|column|attribute)";
const CALLED = "[called|named] {name}";
const NEW = `[a|an] [new] (${COLUMN} ${CALLED}|{name} ${COLUMN})`;
const AS = "[,] (=|:|as|equal to|that is|that's|which is|with|from|using|set to|(calculated|computed) as)";
const FOR = "(for|in|on|of) [each|every] [(row|feature) (of|in)] {input}";

const fieldFor = (fields: readonly Field[], { type }: Formula, name?: string): Field => ({
  name: name ?? freeName("calculated", namesOf(fields)),
  type,
});

export default defineOp({
  name: "calculate",
  title: "Calculate a field",
  summary:
    "Adds or replaces a field, from a formula such as round(a / b * 100, 1), a / area(km2), if(a > 5, 'high', 'low'), upper(a) || b or year(a).",
  args: {
    input: rows("Which layer or table should get the field"),
    name: optional(fieldName("What should the field be called")),
    formula: formula("Which formula"),
  },
  phrases: [
    `(add|create|make|${CALCULATE}) ${NEW} ((to|in|on|for) {input} [${AS} {formula}]|${AS} {formula} [(to|in|on|for) {input}])`,
    `(add|create|make) a [new] ${COLUMN} (to|in|on|for) {input} (called|named) {name} [${AS} {formula}]`,
    `new ${COLUMN} {name} (in|on) {input} ${AS} {formula}`,
    `(${CALCULATE}|add) {name} ((to|for|in|on) {input} (=|as) {formula}|(=|as) {formula} [${FOR}|to {input}])`,
    `${CALCULATE} {formula} [${FOR}] [(as|into|[,] and (store|put) it (as|in)|[,] and (call|name) it) ({name}|${NEW})]`,
    `(set|update) {name} ((in|of) {input} (to|=) {formula}|(to|=) {formula} ${FOR})`,
    `(in|for|on) {input} [,] (${CALCULATE}|add|set) {name} (=|as) {formula}`,
  ],
  examples: {
    "add a field density to the parishes as residents / area(km2)": {
      input: "parishes.gpkg",
      name: "density",
      formula: "residents / area(km2)",
    },
    "calculate kind = if(depth > 40, 'deep', 'shallow') for the boreholes": {
      input: "boreholes.gpkg",
      name: "kind",
      formula: "if(depth > 40, 'deep', 'shallow')",
    },
  },
  say({ input, name, formula }) {
    const field = fieldFor(input.fields, formula, name);
    const verb = input.fields.some((other) => sameName(other.name, field.name)) ? "Replace" : "Add";
    return `${verb} the field ${field.name} in ${input.label}, as ${formula.label}`;
  },
  result({ input, name, formula }) {
    const field = fieldFor(input.fields, formula, name);
    return derived(input, field.name, { fields: [...without(input.fields, [field]), field] });
  },
  async run({ input, name, formula }, engine) {
    const field = fieldFor(input.fields, formula, name);
    const { duckdb, table } = await loadTable(engine, input, formula.inputs);
    // A row without a result is counted under the first of these that holds for it.
    const causes = [
      ...formula.inputs.map((column) => [`${quoted(column)} IS NULL`, `with no ${sayQuantity(column)}`]),
      ...formula.divisors.map((divisor) => [`${divisor} = 0`, "with a division by zero"]),
      ["true", "for which the formula has no result"],
    ];
    const cause = `CASE ${causes.map(([test], index) => `WHEN ${test} THEN ${index}`).join(" ")} END`;
    const values = new Map<number, Value>();
    const gaps = new Map<string, number>();
    for (const [fid, value = null, index] of duckdb.select(
      `SELECT ${quoted(ROW_ID)}, ${stored(formula.sql, field.type)}, ${cause} FROM ${table}`,
    )) {
      values.set(Number(fid), value);
      const why = causes[Number(index)]![1]!;
      if (value === null) gaps.set(why, (gaps.get(why) ?? 0) + 1);
    }
    const reasons = Array.from(gaps, ([why, count]) => `${counted(count, "row")} ${why}`);
    if (reasons.length > 0) engine.report.note(`${field.name} is empty in ${listed(reasons)}.`);
    return { data: withAdded(engine, input, [field], (fid) => [values.get(fid)!]) };
  },
});
