import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { line, metric } from "../../testing/make-data.ts";

const from = async (request, ...lines) => (await Desk.with({ "fences.geojson": metric(...lines) })).layerFrom(request);
const rounded = ({ areas }) => areas.map(Math.round);
const OPEN = line([0, 0], [10, 0], [10, 10]);
const HALVES = {
  type: "MultiLineString",
  coordinates: [
    OPEN.coordinates,
    [
      [0, 0],
      [0, 10],
      [10, 10],
    ],
  ],
};

test("parts that join up close, and an open line is left out and said", async () => {
  const made = await from("make polygons from the fences", HALVES, OPEN);
  expect(rounded(made)).toEqual([100]);
  expect(made.notes).toMatch(/1 line did not close/);
});

test("open lines are closed only on request", async () => {
  await expect(from("convert fences to polygons", OPEN)).rejects.toThrow(/closing the open lines/);
  expect(rounded(await from("convert fences to polygons, closing the open lines", OPEN))).toEqual([50]);
});

test("lines that cross enclose spaces together", async () => {
  const made = await from("the areas enclosed by fences", HALVES, line([3, -5], [3, 15]));
  expect(rounded(made).toSorted((a, b) => a - b)).toEqual([30, 70]);
});
