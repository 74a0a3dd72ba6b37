import { listed } from "../../engine/wording.ts";
import { rows } from "../args/dataset.ts";
import { fields, namesOf } from "../args/fields.ts";
import { defineOp, derived } from "../define.ts";
import { COLUMNS, withFields } from "../shared/with-fields.ts";

export default defineOp({
  name: "keep_fields",
  summary: "Keeps only some fields (columns), in the order given.",
  args: { input: rows("Which layer or table"), fields: fields("Which fields should stay") },
  phrases: [
    `(keep|retain|select|leave|only keep|only|just|I only need) [only|just] ([the] ${COLUMNS} {fields}|{fields} ${COLUMNS}) [(of|in|from|on) {input}]`,
    "(keep (only|just)|only keep|retain [only]) {fields} (in|on|from) {input}",
    `(remove|drop|delete) (all|every) [the] [other] ${COLUMNS} [(of|in|from) {input}] (except [for]|but|apart from|other than) {fields}`,
    `(cut|strip|trim|reduce) {input} [down] to [only|just] ([the] ${COLUMNS} {fields}|{fields} ${COLUMNS})`,
    `…[,] (keeping|with) (only|just) ([the] ${COLUMNS} {fields}|{fields} ${COLUMNS})`,
  ],
  nouns: [`{input} with (only|just) ([the] ${COLUMNS} {fields}|{fields} ${COLUMNS})`],
  examples: {
    "keep only the code and value columns of the estates": { input: "estates.gpkg", fields: ["code", "value"] },
    "remove all fields from the boreholes except depth": { input: "boreholes.gpkg", fields: "depth" },
  },
  say: ({ input, fields }) => `Keep only ${listed(namesOf(fields), "and", 50)} of the fields of ${input.label}`,
  result: ({ input, fields }) => derived(input, "trimmed", { fields }),
  run: ({ input, fields }, engine) => ({ data: withFields(engine, input, fields) }),
});
