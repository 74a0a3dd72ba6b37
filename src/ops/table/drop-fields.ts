import { listed } from "../../engine/wording.ts";
import { rows } from "../args/dataset.ts";
import { fields, namesOf } from "../args/fields.ts";
import { defineOp, derived } from "../define.ts";
import { Problem } from "../scope.ts";
import { COLUMNS, withFields, without } from "../shared/with-fields.ts";

const DROP = "(drop|delete|remove|get rid of|take out|I don't need)";

export default defineOp({
  name: "drop_fields",
  summary: "Removes some fields (columns).",
  args: { input: rows("Which layer or table"), fields: fields("Which fields should go") },
  phrases: [
    `${DROP} ([the] ${COLUMNS} {fields}|{fields} ${COLUMNS}) [(of|in|from|on) {input}]`,
    "(drop|delete) {fields} from {input}",
    `keep (all|every) [the] ${COLUMNS} [(of|in|from) {input}] (except [for]|but|apart from|other than) {fields}`,
  ],
  nouns: [`{input} without ([the] ${COLUMNS} {fields}|{fields} ${COLUMNS})`],
  examples: {
    "delete the columns value and rooms from the estates": { input: "estates.gpkg", fields: ["value", "rooms"] },
    "remove the owner field from the boreholes": { input: "boreholes.gpkg", fields: "owner" },
  },
  say: ({ input, fields }) => `Remove ${listed(namesOf(fields), "and", 50)} from the fields of ${input.label}`,
  result({ input, fields }) {
    const left = without(input.fields, fields);
    if (left.length === 0 && input.kind === "table")
      throw new Problem(`That would leave ${input.label} with no column. Keep at least one.`);
    return derived(input, "trimmed", { fields: left });
  },
  run: ({ input, fields }, engine) => ({ data: withFields(engine, input, without(input.fields, fields)) }),
});
