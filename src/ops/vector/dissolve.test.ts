import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { line, metric, rectangle } from "../../testing/make-data.ts";

const yards = metric(
  [rectangle(0, 0, 10, 10), { use: "farm" }],
  [rectangle(5, 0, 20, 10), { use: "farm" }],
  [rectangle(30, 0, 40, 10), { use: "wood" }],
  [rectangle(50, 0, 55, 10), { use: null }],
);

test("features that share a value become one, and those with none form their own group", async () => {
  const { rows, areas, notes } = await (await Desk.with({ "yards.geojson": yards })).layerFrom("dissolve yards by use");
  expect(rows).toEqual([{ use: "farm" }, { use: "wood" }, { use: null }]);
  expect(areas.map(Math.round)).toEqual([200, 100, 50]);
  expect(notes).toMatch(/no use form a group/);
});

test("without a field everything becomes one", async () => {
  const { areas } = await (await Desk.with({ "yards.geojson": yards })).layerFrom("dissolve yards");
  expect(areas.map(Math.round)).toEqual([350]);
});

test("lines that meet are joined", async () => {
  const desk = await Desk.with({ "paths.geojson": metric(line([0, 0], [5, 0]), line([5, 0], [9, 4])) });
  expect((await desk.layerFrom("dissolve paths")).geometries).toEqual([line([0, 0], [5, 0], [9, 4])]);
});

test("groups by several fields get statistics", async () => {
  const plots = metric(
    [rectangle(0, 0, 100, 100), { use: "farm", owner: "a", cows: 3 }],
    [rectangle(100, 0, 300, 100), { use: "farm", owner: "a", cows: 4 }],
    [rectangle(300, 0, 400, 100), { use: "farm", owner: "b", cows: null }],
  );
  const desk = await Desk.with({ "plots.geojson": plots });
  const { rows } = await desk.layerFrom("dissolve plots by use and owner with count, total cows and total area in ha");
  expect(rows).toEqual([
    { use: "farm", owner: "a", count: 2, sum_cows: 7, area_ha: expect.closeTo(3, 6) },
    { use: "farm", owner: "b", count: 1, sum_cows: null, area_ha: expect.closeTo(1, 6) },
  ]);
});

test("overlaps in a total, lookalike keys and dropped fields are said, and a group may have no shape", async () => {
  const plots = metric(
    [rectangle(0, 0, 10, 10), { use: "farm", cows: 1 }],
    [rectangle(5, 0, 20, 10), { use: "farm", cows: 2 }],
    [null, { use: "Farm", cows: 3 }],
  );
  const desk = await Desk.with({ "plots.geojson": plots });
  const { rows, geometries, notes } = await desk.layerFrom("dissolve plots by use with total area");
  expect(rows.map((row) => row.area_m2)).toEqual([expect.closeTo(250, 3), null]);
  expect(geometries[1]).toBeNull();
  expect(notes).toMatch(/counts overlaps twice.*"farm" and "Farm".*leaves out cows/);
});
