import { rows } from "../args/dataset.ts";
import { field } from "../args/field.ts";
import { defineOp } from "../define.ts";
import { tellValueCounts } from "../shared/telling/value-counts.ts";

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
  run: ({ input, field }, engine, _, checked) => tellValueCounts(engine, input, checked.input, field),
});
