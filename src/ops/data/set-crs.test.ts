import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, point, rasterFile, vectorFile } from "../../testing/make-data.ts";

async function unplaced() {
  const { "masts.prj": _, ...files } = await vectorFile("masts.shp", geojson([point(500_000, 0)], 32633));
  return Desk.with(files);
}

test("it asks nothing, moves nothing, and says where the layer now lies", async () => {
  const { crs, geometries, notes } = await (await unplaced()).layerFrom("set the CRS of masts to UTM zone 32N");
  expect([crs, geometries]).toEqual(["EPSG:32632", [point(500_000, 0)]]);
  expect(notes).toMatch(/0.000° N, 9.000° E/);
});

test("later steps see the new system", async () => {
  const { geometries } = await (
    await unplaced()
  ).layerFrom("masts has no CRS, it's EPSG:32633, then reproject it to WGS 84");
  expect(geometries[0].coordinates).toEqual([expect.closeTo(15), expect.closeTo(0)]);
});

test.each([
  ["WGS 84", /cannot be degrees/],
  ["local UTM", /do not show which UTM zone/],
])("%s is refused for numbers in metres", async (crs, reason) => {
  const desk = await unplaced();
  await desk.try([{ op: "set_crs", input: "masts.shp", crs }]);
  expect(desk.said).toMatch(reason);
});

test("a raster keeps its cells and corners", async () => {
  const desk = await Desk.with(await rasterFile("heights.tif", { cells: [[1, 2]], west: 500_000 }));
  const { raster, cells } = await desk.raster((await desk.run("assign EPSG:25832 to heights.tif")).path);
  expect([raster.crs.id, raster.box, cells]).toEqual(["EPSG:25832", [500_000, 0, 500_020, 10], [1, 2]]);
});
