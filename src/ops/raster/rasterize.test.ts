import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { inWindows } from "../../testing/far-places.ts";
import { geojson, gridOf, line, metric, point, rasterFile, rectangle, sum } from "../../testing/make-data.ts";

const _ = NaN;

async function burned(desk, request) {
  const { path, notes } = await desk.run(request);
  return { ...(await desk.raster(path)), notes, path };
}

test.each([1000, 3])("polygons take the cells centred in them, in windows of %d", async (window) => {
  const desk = await Desk.with({
    "plots.geojson": metric(
      [rectangle(0, 0, 20, 20), { rent: 0 }],
      [rectangle(14, 0, 30, 9), { rent: 2.5 }],
      [rectangle(21, 11, 22, 12), { rent: 7 }],
      [rectangle(20, 10, 30, 20), { rent: null }],
    ),
  });
  const { cells, raster, notes } = await inWindows(desk, window, () => burned(desk, "rasterize plots by rent at 10 m"));
  expect(cells).toEqual([0, 0, _, 0, 2.5, 2.5]);
  expect(raster.box).toEqual([0, 0, 30, 20]);
  expect(notes).toMatch(/3 by 2 cells of 10 m.*Left out 1 feature.*No cell went to 1 feature.*meet in 1 cell/);
});

test("lines and points take every cell that they are in, on another raster's grid", async () => {
  const desk = await Desk.with({
    "marks.geojson": metric(line([-20, 25], [15, 25], [28, 15]), point(1, 1)),
    ...(await rasterFile("dem.tif", { cells: gridOf(3, 3, () => 1) })),
  });
  const { cells } = await burned(desk, "reproject marks to 4326 and rasterize it to match dem.tif");
  expect(cells).toEqual([1, 1, 1, _, _, 1, 1, _, _]);
});

test("texts get codes, which are said and name the classes", async () => {
  const desk = await Desk.with({
    "plots.geojson": metric([rectangle(0, 0, 10, 10), { crop: "wheat" }], [rectangle(10, 0, 30, 10), { crop: "oats" }]),
  });
  const { cells, notes, path } = await burned(desk, "convert plots to a 10 m raster using crop");
  expect(cells).toEqual([2, 1, 1]);
  expect(notes).toMatch(/1 = oats and 2 = wheat/);
  expect((await desk.layerFrom(`area per class in ${path}`)).rows.map((row) => row.class)).toEqual(["oats", "wheat"]);
});

test.each([
  [4326, "EPSG:32632"],
  [3857, "EPSG:32632"],
  [3395, "EPSG:3395"],
  [3035, "EPSG:3035"],
])("cells are their size on the ground for a layer in EPSG:%d", async (epsg, id) => {
  const desk = await Desk.with({ "lake.geojson": geojson([rectangle(10, 60, 10.2, 60.1)]) });
  const { cells, raster } = await burned(desk, `reproject lake to ${epsg} and rasterize it with 50 m cells`);
  expect(raster.crs.id).toBe(id);
  expect((2500 * sum(cells.filter(Boolean))) / (await desk.layer("lake.geojson")).areas[0]).toBeCloseTo(1, 1.8);
});

test("too many cells are refused", async () => {
  const desk = await Desk.with({ "lake.geojson": metric(rectangle(0, 0, 50_000, 50_000)) });
  await desk.try("rasterize lake at 1 m");
  expect(desk.said).toMatch(/50,000 by 50,000 cells.*Use larger cells/);
});
