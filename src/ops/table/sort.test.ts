import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, rectangle } from "../../testing/make-data.ts";

const files = {
  "huts.csv": "id,beds,label\n1,5,10\n2,,Émile\n3,12,9\n4,5,zed\n5,-1,Adam",
  // The northern cell is larger in degrees, and smaller on the ground.
  "cells.geojson": geojson([
    [rectangle(0, 70, 2, 71), { id: 1 }],
    [rectangle(0, 0, 1, 1), { id: 2 }],
  ]),
};

test.each([
  ["sort huts by beds", [5, 1, 4, 3, 2]],
  ["rank the huts by beds", [3, 1, 4, 5, 2]],
  ["order huts by label", [3, 1, 5, 2, 4]],
  ["keep the 2 huts with the fewest beds", [5, 1]],
  ["bottom 9 huts by beds", [5, 1, 4, 3]],
  ["keep the largest cell", [2]],
])("%s", async (request, wanted) => {
  expect((await (await Desk.with(files)).layerFrom(request)).rows.map((row) => row.id)).toEqual(wanted);
});

test("a percentage is not taken for a number of rows", async () => {
  const desk = await Desk.with(files);
  await desk.try("top 40% of huts by beds");
  expect(desk.paths).toHaveLength(2);
  expect(desk.last.kind).not.toBe("plan");
});
