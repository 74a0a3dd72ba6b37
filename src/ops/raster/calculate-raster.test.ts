import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { inWindows } from "../../testing/far-places.ts";
import { gridOf, rasterFile } from "../../testing/make-data.ts";

const files = async () => ({
  ...(await rasterFile("top.tif", { cells: [[10.5, 0.3, -9, 4]], noData: -9 })),
  ...(await rasterFile("bare-earth.tif", { cells: [[0.5, 0, 1, 8]] })),
  ...(await rasterFile("cover.tif", { cells: [[200, 100, 200, 3]], type: "Byte" })),
  ...(await rasterFile("photo.tif", { cells: [[[1, 2, 3, 0]], [[3, 2, 1, 0]]], type: "Byte" })),
});
const cellsOf = async (desk, request) => (await desk.raster((await desk.run(request)).path)).cells;
const third = Math.fround(0.3);

test.each([
  ["subtract bare-earth from top", [10, third, NaN, -4]],
  ["top.tif-bare-earth.tif", [10, third, NaN, -4]],
  ["calculate the change from bare earth to top", [10, third, NaN, -4]],
  ["multiply cover by 1000", [200_000, 100_000, 200_000, 3000]],
  ["calculate -cover ^ 2 + 2 * 3", [-39_994, -9994, -39_994, -3]],
  ["find the cells where top is above 0.3 and cover = 200", [1, 0, NaN, 0]],
  ["find the land above 4 m in top.tif", [1, 0, NaN, 0]],
  ["calculate 1 < top < 5", [0, 0, NaN, 1]],
  ["calculate if(cover > 50, cover, top)", [200, 100, 200, 4]],
  ["calculate coalesce(top, 0) + isnull(top)", [10.5, third, 1, 4]],
  ["calculate (b1 - b2) / (b1 + b2) for photo.tif", [-0.5, 0, 0.5, NaN]],
  ['calculate "photo@2" - band 1 of photo', [2, 0, -2, 0]],
  ["calculate mean(cover, photo[1], 3)", [68, 35, Math.fround(206 / 3), 2]],
])("%s", async (request, cells) => expect(await cellsOf(await Desk.with(await files()), request)).toEqual(cells));

test("empty cells are accounted for", async () => {
  const desk = await Desk.with(await files());
  expect((await desk.run("divide cover by top")).notes).toMatch(/1 cell of cover where another input has no data/);
  expect((await desk.run("divide cover by bare-earth")).notes).toMatch(/1 cell where the formula has no answer/);
});

test.each([
  ["photo.tif * 2", /has 2 bands. Say which/],
  ["photo.tif[3] * 2", /no band 3/],
  ["top.tif and cover.tif", /whole conditions/],
  ["log(top.tif)", /ln, log10/],
  ["(top.tif + 1", /bracket/],
  ["top.tif > 5 ft", /no units/],
  ["nothing.tif + 1", /no dataset "nothing.tif"/],
])("%s is refused", async (formula, reason) => {
  const desk = await Desk.with(await files());
  await desk.try([{ op: "calculate_raster", formula }]);
  expect(desk.said).toMatch(reason);
});

test("rasters on other grids and in other systems meet on the first one's, in any window", async () => {
  const degree = 111_319.490_793;
  const desk = await Desk.with({
    ...(await rasterFile("first.tif", { cells: gridOf(4, 3, () => 0.5), west: 100, north: 100 })),
    // Its value is its distance east in metres.
    ...(await rasterFile("ramp.tif", { cells: gridOf(20, 20, (x) => 12 * x + 6.25), cell: 12 / degree, epsg: 4326 })),
    ...(await rasterFile("zones.tif", { cells: [[10, 70]], west: 100, north: 102, cell: 15, type: "Byte" })),
    ...(await rasterFile("far.tif", { cells: [[1.5]], west: 9000 })),
  });
  const cells = await cellsOf(desk, "first.tif + ramp.tif");
  cells.forEach((value, i) => expect(value).toBeCloseTo(105.75 + 10 * (i % 4), 2));
  expect(await inWindows(desk, 4, () => cellsOf(desk, "first.tif + ramp.tif"))).toEqual(cells);
  expect(new Set(await cellsOf(desk, "first.tif * 0 + zones.tif"))).toEqual(new Set([10, 70, NaN]));
  await desk.try("first.tif + far.tif");
  expect(desk.said).toMatch(/do not overlap/);
});

test("a formula can use an earlier step, and be used by a later one", async () => {
  const desk = await Desk.with(await rasterFile("hill.tif", { cells: gridOf(3, 2, (x) => 10 * x + 0.5) }));
  expect(await cellsOf(desk, "find where the slope of hill.tif is over 44")).toEqual(Array(6).fill(1));
  expect(await cellsOf(desk, "show me areas steeper than 90% in hill.tif")).toEqual(Array(6).fill(1));
  const [doubled] = await cellsOf(desk, "multiply hill.tif by 2, then calculate the slope in percent");
  expect(doubled).toBeCloseTo(200, 3);
});
