import geographiclib from "geographiclib-geodesic";
import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { FAR_PLACES, inWindows } from "../../testing/far-places.ts";
import { gridOf, rasterFile } from "../../testing/make-data.ts";
import { nodeEngine } from "../../testing/node-engine.ts";

const RADIANS = Math.PI / 180;
const cellsOf = async (desk, request) => (await desk.raster((await desk.run(request)).path)).cells;

/** Five by five cells around a place, of ground that rises at 20 degrees on a bearing of 60. */
async function hillside(epsg, longitude, latitude) {
  const { proj } = await nodeEngine();
  const crs = proj.crs(`EPSG:${epsg}`);
  const middle = Float64Array.of(longitude, latitude);
  proj.move(proj.wgs84, crs)(middle);
  const cell = 5 / crs.unit;
  const cells = gridOf(5, 5, (column, row) => {
    const xy = Float64Array.of(middle[0] + (column - 2) * cell, middle[1] - (row - 2) * cell);
    proj.move(crs, proj.wgs84)(xy);
    const { s12, azi1 } = geographiclib.Geodesic.WGS84.Inverse(latitude, longitude, xy[1], xy[0]);
    return 100 + s12 * Math.cos((azi1 - 60) * RADIANS) * Math.tan(20 * RADIANS);
  });
  return rasterFile("ground.tif", {
    cells,
    cell,
    epsg,
    type: "Float64",
    west: middle[0] - 2.5 * cell,
    north: middle[1] + 2.5 * cell,
  });
}

test.each([...FAR_PLACES, [3035, -20, 64]])(
  "slope, aspect and shade are true in EPSG:%i at %f, %f",
  async (...place) => {
    const desk = await Desk.with(await hillside(...place));
    expect((await cellsOf(desk, "slope of ground.tif with heights in metres"))[12]).toBeCloseTo(20, 2);
    expect((await cellsOf(desk, "aspect of ground.tif"))[12]).toBeCloseTo(240, 2);
    const lit = await cellsOf(desk, "hillshade ground.tif with azimuth 240 and altitude 10, heights in metres");
    expect(lit[12]).toBe(1 + 254 * 0.5);
  },
);

test("heights go with a grid in feet, and that is said", async () => {
  const cells = gridOf(4, 4, (x) => 10 * x + 0.5);
  const desk = await Desk.with(await rasterFile("ground.tif", { cells, epsg: 2263, west: 1e6, north: 2e5 }));
  const { path, notes } = await desk.run("percent slope of ground.tif");
  expect((await desk.raster(path)).cells[5]).toBeCloseTo(100, 1);
  expect(notes).toMatch(/taken to be in ftUS, the unit of its coordinates/);
});

test("a plane keeps its slope at edges and holes, and level ground faces no way", async () => {
  const cells = gridOf(5, 5, (x, y) => (x === 2 && y === 2 ? -1 : 0.5 + 10 * x));
  const desk = await Desk.with({
    ...(await rasterFile("ramp.tif", { cells, noData: -1 })),
    ...(await rasterFile("lake.tif", { cells: gridOf(2, 2, () => 3.5) })),
  });
  expect((await cellsOf(desk, "slope of ramp.tif")).map(Math.round)).toEqual(
    cells.flat().map((value) => (value < 0 ? NaN : 45)),
  );
  const { path, notes } = await desk.run("aspect of lake.tif");
  expect((await desk.raster(path)).cells).toEqual([NaN, NaN, NaN, NaN]);
  expect(notes).toMatch(/4 level cells/);
});

test("aspect is not blended across north when it is warped", async () => {
  const cells = gridOf(8, 8, (x, y) => 10 * y + Math.abs(x - 3.5));
  const desk = await Desk.with(await rasterFile("gully.tif", { cells }));
  const turned = await cellsOf(desk, "aspect of gully.tif, then reproject it to EPSG:3857, then resample it to 3 m");
  expect(turned.filter((value) => value > 350).length).toBeGreaterThan(100);
  expect(turned.filter((value) => value > 10 && value < 350)).toEqual([]);
});

test("no result depends on the window", async () => {
  let seed = 7;
  const cells = gridOf(9, 7, () => ((seed = (seed * 16_807) % 2_147_483_647) % 11 ? (seed % 997) / 10 : -1));
  const desk = await Desk.with(await rasterFile("ground.tif", { cells, noData: -1, epsg: 4326, north: 55, cell: 0.1 }));
  for (const request of ["slope of ground.tif", "aspect of ground.tif", "reclassify ground.tif at 30, 60"]) {
    expect(await inWindows(desk, 18, () => cellsOf(desk, request))).toEqual(await cellsOf(desk, request));
  }
  const lines = async () => (await desk.layerFrom("contour ground.tif every 20 m")).geometries;
  expect(await inWindows(desk, 9, lines)).toEqual(await lines());
});
