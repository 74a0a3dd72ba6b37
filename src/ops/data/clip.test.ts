import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, gridOf, line, metric, point, polygon, rasterFile, rectangle, sum } from "../../testing/make-data.ts";

const site = metric(rectangle(0, 0, 100, 100));

test("lines are cut at the edge, and keep their attributes and heights", async () => {
  const paths = metric(
    [line([-50, 50, 0], [150, 50, 200]), { name: "across" }],
    [line([0, 500, 1], [9, 500, 1]), { name: "far" }],
  );
  const result = await (
    await Desk.with({ "paths.geojson": paths, "site.geojson": site })
  ).layerFrom("clip paths to site");
  expect(result.rows).toEqual([{ name: "across" }]);
  expect(result.geometries).toEqual([line([0, 50, 50], [100, 50, 150])]);
});

test("a self-crossing outline keeps both lobes, and a polygon that only touches is left out", async () => {
  const yards = metric(polygon([0, 0], [100, 100], [100, 0], [0, 100]), rectangle(100, 0, 200, 100));
  const result = await (
    await Desk.with({ "yards.geojson": yards, "site.geojson": site })
  ).layerFrom("clip yards to site");
  expect(result.areas).toEqual([expect.closeTo(5000, 1)]);
  expect(result.notes).toMatch(/Repaired 1 invalid geometry/);
});

test("a stretch that a line runs over twice counts once, whether or not the line is cut", async () => {
  const paths = metric(line([10, 5], [90, 5], [50, 5]), line([10, 9], [190, 9], [50, 9]));
  const result = await (
    await Desk.with({ "paths.geojson": paths, "site.geojson": site })
  ).layerFrom("clip paths to site");
  expect(result.lengths.map(Math.round)).toEqual([80, 90]);
  expect(result.notes).toMatch(/2 lines that ran over the same stretch twice/);
});

test("overlapping masks give no feature twice, and lend no heights", async () => {
  const masks = metric(
    polygon([0, 0, 9], [60, 0, 9], [60, 60, 9], [0, 60, 9]),
    polygon([40, 0, 9], [99, 0, 9], [99, 60, 9], [40, 60, 9]),
  );
  const desk = await Desk.with({ "paths.geojson": metric(line([-9, 5], [200, 5])), "site.geojson": masks });
  expect((await desk.layerFrom("clip paths to site")).geometries).toEqual([line([0, 5], [99, 5])]);
});

test("a mask that spans the world works on data in a local system", async () => {
  const desk = await Desk.with({
    "masts.geojson": geojson([point(499_000, 5_500_000), point(501_000, 5_500_000)], 32632),
    "west.geojson": geojson([rectangle(-180, -90, 9, 90)]),
  });
  expect((await desk.layerFrom("clip masts to west")).geometries).toEqual([point(499_000, 5_500_000)]);
});

test("a box is in degrees where it can be, and else in the data's own coordinates", async () => {
  const desk = await Desk.with({ "paths.geojson": metric(line([0, 500], [5000, 500])) });
  expect(sum((await desk.layerFrom("clip paths to 0, 0, 0.01, 0.01")).lengths)).toBeCloseTo(1113.19, 1);
  expect(sum((await desk.layerFrom("clip paths to the box 1000 0 3000 900")).lengths)).toBeCloseTo(2000, 1);
});

test("an empty result says why", async () => {
  const desk = await Desk.with({ "masts.geojson": metric(point(900, 900)), "site.geojson": site });
  const { card, notes } = await desk.run("clip masts to site");
  expect(card.state.checked.cautions).toEqual(["masts.geojson and site.geojson do not overlap."]);
  expect(notes).toBe("Nothing in masts lies in site.geojson.");
});

test("a raster keeps its grid and values, and what is outside becomes no data, never zero", async () => {
  const heights = await rasterFile("heights.tif", {
    cells: gridOf(4, 4, (column, row) => column + 4 * row),
    type: "Byte",
  });
  const desk = await Desk.with({ ...heights, "site.geojson": metric(polygon([9, 12], [32, 12], [9, 35])) });
  const { raster, cells } = await desk.raster((await desk.run("clip heights to site")).path);
  expect(raster.box).toEqual([0, 10, 40, 40]);
  expect(cells).toEqual([NaN, NaN, NaN, NaN, NaN, 5, NaN, NaN, NaN, 9, 10, NaN]);
});

test("a fourth band that is tagged as transparency and holds measurements is kept as it is", async () => {
  const cells = [1, 2, 3, 4].map((band) => gridOf(10, 10, (column, row) => 20 * band + column + row));
  const desk = await Desk.with({
    ...(await rasterFile("scene.tif", { cells, type: "Byte", args: ["-colorinterp", "red,green,blue,alpha"] })),
    "site.geojson": site,
  });
  const { path } = await desk.run("clip scene to site");
  expect((await desk.raster(path, 4)).cells).toEqual(cells[3].flat());
  expect((await desk.raster(path, 1)).cells).toEqual(cells[0].flat());
});
