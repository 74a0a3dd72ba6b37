import { rows } from "../args/dataset.ts";
import { field } from "../args/field.ts";
import { fieldName, sameName } from "../args/fields.ts";
import { defineOp, derived } from "../define.ts";
import { Problem } from "../scope.ts";
import { withFields } from "../shared/with-fields.ts";

const OF = "(of|in|on)";

export default defineOp({
  name: "rename_field",
  summary: "Gives a field (column) another name.",
  args: {
    input: rows("Which layer or table"),
    field: field("Which field should be renamed"),
    name: fieldName("What should it be called"),
  },
  phrases: [
    `rename {field} (${OF} {input} [(to|as) {name}]|(to|as) {name} [${OF} {input}])`,
    `change the (name|heading|header|column name|field name) [of] {field} (${OF} {input} to {name}|to {name} [${OF} {input}])`,
    "in {input} [,] rename {field} (to|as) {name}",
    `call {field} ${OF} {input} {name} instead`,
  ],
  examples: {
    "rename value to price in the estates": { input: "estates.gpkg", field: "value", name: "price" },
    "change the name of the width column of the trails to width_m": {
      input: "trails.shp",
      field: "width",
      name: "width_m",
    },
  },
  say: ({ input, field, name }) => `Rename the field ${field.name} of ${input.label} to ${name}`,
  result({ input, field, name }) {
    if (input.fields.some((other) => other.name !== field.name && sameName(other.name, name)))
      throw new Problem(`${input.label} already has a field ${name}. Choose another name, or remove that field first.`);
    const fields = input.fields.map((other) => (other.name === field.name ? { ...other, name } : other));
    return derived(input, "renamed", { fields });
  },
  run({ input, field, name }, engine) {
    const fields = input.fields.map((other) => (other.name === field.name ? { ...other, as: name } : other));
    return { data: withFields(engine, input, fields) };
  },
});
