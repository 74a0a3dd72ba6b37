import { expect, test } from "vitest";
import { EXAMPLE_DATASETS } from "../ops/example-folder.ts";
import { planAgain } from "./again.ts";

const previous = [
  { op: "buffer", input: "canals.gpkg", distance: "30 m" },
  { op: "erase", input: "estates.gpkg", by: "$step1" },
];
const again = (text, steps = previous) =>
  planAgain({ text, answers: [], catalog: { datasets: EXAMPLE_DATASETS, crs: [], last: [], previous: steps } })?.plan
    .steps;

test("a distance takes the place of the last one", () => {
  expect(again("no, make that 1 km instead")).toEqual([{ ...previous[0], distance: "1 km" }, previous[1]]);
});

test("a dataset takes the place of the first, and its filter moves the later steps", () => {
  expect(again("same again with the paved trails")).toEqual([
    { op: "filter", input: "trails.shp", where: { field: "surface", is: "=", value: "paved" } },
    { op: "buffer", input: "$step1", distance: "30 m" },
    { op: "erase", input: "estates.gpkg", by: "$step2" },
  ]);
});

test("words that fit no argument, or no earlier plan, plan nothing", () => {
  expect(again("what about lunch?")).toBeUndefined();
  expect(again("same again with the trails", [])).toBeUndefined();
});

test("the earlier result's name is not used again, nor replaced by the new words", () => {
  const saved = [previous[0], { op: "convert", input: "$step1", name: "zone.shp" }];
  expect(again("same for boreholes", saved)).toEqual([
    { ...previous[0], input: "boreholes.gpkg" },
    { op: "convert", input: "$step1", format: "shp" },
  ]);
});
