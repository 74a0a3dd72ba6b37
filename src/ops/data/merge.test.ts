import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, line, metric, point, rasterFile } from "../../testing/make-data.ts";

test("fields are matched by name, types widened and systems made one", async () => {
  const desk = await Desk.with({
    "masts_a.geojson": geojson([[point(1, 0), { Height: 10, code: 7 }]]),
    "masts_b.geojson": metric([point(222_638.98, 0), { height: 2.5, code: "x", owner: "me" }]),
  });
  const { path, notes } = await desk.run("merge the two mast layers");
  const { rows, geometries } = await desk.layer(path);
  expect(path).toBe("masts_merged.gpkg");
  expect(rows).toEqual([
    { Height: 10, code: "7", owner: null, source_layer: "masts_a" },
    { Height: 2.5, code: "x", owner: "me", source_layer: "masts_b" },
  ]);
  expect(geometries[1].coordinates[0]).toBeCloseTo(2, 6);
  expect(notes).toMatch(/masts_a has no owner.*code has different types.*masts_b was reprojected/);
});

test("points and lines are not mixed", async () => {
  const desk = await Desk.with({ "masts.geojson": metric(point(0, 0)), "paths.geojson": metric(line([0, 0], [1, 1])) });
  await desk.try("merge masts and paths");
  expect(desk.said).toMatch(/layer of points and paths.geojson is a layer of lines/);
});

test("rasters become a mosaic, with no data in the gaps and the first on top", async () => {
  const desk = await Desk.with({
    ...(await rasterFile("left.tif", { cells: [[1.5, 2.5]] })),
    ...(await rasterFile("middle.tif", { cells: [[8.5, 9.5]], west: 10 })),
    ...(await rasterFile("right.tif", { cells: [[4.5]], west: 40 })),
  });
  expect((await desk.raster((await desk.run("mosaic left, middle and right")).path)).cells).toEqual([
    1.5,
    2.5,
    9.5,
    NaN,
    4.5,
  ]);
});
