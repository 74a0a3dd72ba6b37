import { counted } from "../../engine/wording.ts";
import { rows } from "../args/dataset.ts";
import { defineOp } from "../define.ts";

const MOST_ROWS = 50;

export default defineOp({
  name: "query",
  summary: "Answers with rows of a layer or table, and how many there are.",
  args: { input: rows("Which layer or table") },
  phrases: ["list the rows of {input}"],
  examples: { "list the rows of the estates": { input: "estates.gpkg" } },
  say: ({ input }) => `List the rows of ${input.label}`,
  run({ input }) {
    const found = [];
    for (const { values } of input.rows(
      input.fields.map(({ name }) => name),
      false,
    ))
      if (found.push(values) === MOST_ROWS) break;
    return {
      answer: `${counted(input.count, "row")}.`,
      table: { name: input.name, columns: input.fields, rows: found, total: input.count },
    };
  },
});
