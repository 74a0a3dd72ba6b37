import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { metric, point } from "../../testing/make-data.ts";

const files = {
  "wells.geojson": metric([point(1, 2, 3), { code: "007", "Water Level": 4.5, use: "farm" }], [null, { code: "008" }]),
  "notes.csv": "a,b\n1,2",
};

test.each([
  ["keep only the use and code columns of wells", { use: "farm", code: "007" }],
  ["drop the fields water level and use from wells", { code: "007" }],
  ["rename water level to depth in wells", { code: "007", depth: 4.5, use: "farm" }],
  ['rename the code field of wells to "Site and no."', { "Site and no.": "007", "Water Level": 4.5, use: "farm" }],
  ["rename use to USE in wells and keep only the use column", { USE: "farm" }],
])("%s", async (request, row) => {
  const { rows, geometries } = await (await Desk.with(files)).layerFrom(request);
  expect(Object.entries(rows[0])).toEqual(Object.entries(row));
  expect(geometries).toEqual([point(1, 2, 3), null]);
});

test.each([
  [{ op: "rename_field", input: "wells.geojson", field: "use", name: "CODE" }, /already has a field CODE/],
  [{ op: "drop_fields", input: "notes.csv", fields: ["a", "b"] }, /no column/],
])("%j is refused", async (step, reason) => {
  const desk = await Desk.with(files);
  await desk.try([step]);
  expect(desk.said).toMatch(reason);
});
