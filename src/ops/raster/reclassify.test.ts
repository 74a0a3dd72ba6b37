import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { rasterFile } from "../../testing/make-data.ts";

const open = async () => Desk.with(await rasterFile("depth.tif", { cells: [[0.1, 0.3, 5, 15, 40, -1]], noData: -1 }));

test.each([
  ["with breaks at 0.3 and 15", [1, 2, 2, 3, 3, NaN]],
  ["with breaks at 0.3 and 15, upper limits included", [1, 1, 2, 2, 3, NaN]],
  ["as 0-5 = 1, 5-15 = 2, over 15 = 300", [1, 1, 2, 2, 300, NaN]],
  ["into under 5 is low, 5 or more is high", [1, 1, 2, 2, 2, NaN]],
  ["into three classes: below 1, 1 to 15, and above 15", [1, 1, 2, 2, 3, NaN]],
  ["as below 1 = no data, 5 = 0, keeping the rest", [NaN, NaN, 0, 15, 40, NaN]],
])("reclassify %s", async (rules, cells) => {
  const desk = await open();
  expect((await desk.raster((await desk.run(`reclassify depth.tif ${rules}`)).path)).cells).toEqual(cells);
});

test("values without a rule, and rules without a value, are named", async () => {
  const { notes } = await (await open()).run("reclassify depth.tif as 0-10 = 1, 100-200 = 2");
  expect(notes).toMatch(/No rule covers 2 cells \(15 and 40\).*No cell of depth is 100 to 200/);
});

test("rules that overlap, or are in another unit, are refused", async () => {
  const desk = await open();
  const rules = [
    { to: 10, becomes: 1 },
    { from: 5, becomes: 2 },
  ];
  await desk.try([{ op: "reclassify", input: "depth.tif", rules }]);
  expect(desk.said).toMatch(/overlap/);
  await desk.try("reclassify depth.tif at 10 ft");
  expect(desk.said).toMatch(/taken to be in m. Give the limits in its own values/);
});
