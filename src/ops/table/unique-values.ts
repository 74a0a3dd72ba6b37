import { quoted } from "../../engine/sql.ts";
import { counted, figure } from "../../engine/wording.ts";
import { rows } from "../args/dataset.ts";
import { field } from "../args/field.ts";
import { defineOp } from "../define.ts";
import { sayValue } from "../shared/aggregate.ts";
import { noteLookalikes } from "../shared/groups.ts";
import { loadTable, stored } from "../shared/load-table.ts";

const MOST_SAID = 50;

const UNIQUE = "(unique|distinct|different)";
const VALUES = "(values|entries|categories|kinds|types)";
const ASK = "[what are|list|show [me]|give me|get|find|tell me] [all] [the]";

export default defineOp({
  name: "unique_values",
  summary: "Answers with the different values of a field, and how often each occurs.",
  args: { input: rows("Which layer or table"), field: field("Which field") },
  phrases: [
    `${ASK} (${UNIQUE} ${VALUES}|uniques) (of|in|for) {field} [(in|of|from) {input}]`,
    `${ASK} ${UNIQUE} {field} [${VALUES}] (in|of|from) {input}`,
    `(what|which|how many) [${UNIQUE}] (${VALUES} of {field}|{field} ${VALUES}) ((are [there]|occur|appear) in {input}|(does|do) {input} (have|use))`,
    `(what|which) [${UNIQUE}] ${VALUES} (does {field} (have|take|hold) in|are in {field} (of|in)) {input}`,
    `how many ${UNIQUE} {field} are [there] in {input}`,
    "(what is|what's) in {field} (column|field) of {input}",
    "select distinct {field} from {input}",
  ],
  examples: {
    "list the unique values of tenure in the estates": { input: "estates.gpkg", field: "tenure" },
    "what kinds of surface do the trails have?": { input: "trails.shp", field: "surface" },
  },
  say: ({ input, field }) => `List the values of ${field.name} in ${input.label}`,
  async run({ input, field }, engine) {
    const { duckdb, table } = await loadTable(engine, input, [field.name]);
    const column = quoted(field.name);
    const tallies = [
      ...duckdb.select(
        `SELECT ${stored(column, field.type)}, count(*) FROM ${table} WHERE ${column} IS NOT NULL
         GROUP BY ${column} ORDER BY 2 DESC, 1`,
      ),
    ];
    const different = tallies.length;
    const filled = tallies.reduce((sum, [, count]) => sum + Number(count), 0);
    const said = tallies
      .slice(0, MOST_SAID)
      .map(([value, count]) => `${sayValue(value!, field, true) || '""'} (${figure(Number(count))})`);
    noteLookalikes(
      engine,
      field.name,
      tallies.map(([value]) => value!),
    );
    const sentences = [
      `${field.name} has ${counted(different, "different value")} in ${input.name}${different ? `: ${said.join(", ")}` : ""}.`,
      different > MOST_SAID && `Those are the ${MOST_SAID} commonest. For a table of all, count by ${field.name}.`,
      filled < input.count && `It is empty in ${counted(input.count - filled, "row")}.`,
    ];
    return { answer: sentences.filter(Boolean).join(" ") };
  },
});
