import type { JsonSchema } from "../define.ts";

/** The schema of an object that has all of these properties and no others. */
export const objectSchema = (properties: object): JsonSchema => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
