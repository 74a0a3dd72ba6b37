import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { metric } from "../../testing/make-data.ts";

test("each part gets a row with its number, its heights and its feature's values", async () => {
  const masts = {
    type: "MultiPoint",
    coordinates: [
      [0, 0, 5],
      [1, 1, 6],
    ],
  };
  const desk = await Desk.with({ "masts.geojson": metric([masts, { part: "north" }], [null, { part: "lost" }]) });
  const { rows, geometries, notes } = await desk.layerFrom("split the masts into single parts");
  expect(rows).toEqual([
    { part: "north", part_2: 1 },
    { part: "north", part_2: 2 },
    { part: "lost", part_2: null },
  ]);
  expect(geometries.map((geometry) => geometry?.coordinates)).toEqual([...masts.coordinates, undefined]);
  expect(notes).toMatch(/1 feature had several parts/);
});
