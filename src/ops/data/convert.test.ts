import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, gridOf, metric, point, rasterFile, rectangle, vectorFile } from "../../testing/make-data.ts";

const properties = { town: "Cœuvres 北", people: 1200, share: 0.125, founded: "1901-02-03" };
const towns = geojson([[point(2.5, 49.25), properties]]);

test.each(["GeoPackage", "Shapefile", "GeoJSON", "FlatGeobuf"])("%s keeps every value", async (format) => {
  const result = await (await Desk.with({ "towns.geojson": towns })).layerFrom(`convert towns to ${format}`);
  // FlatGeobuf has one type for dates and times.
  const founded = expect.stringMatching(/^1901-02-03(T00:00:00.000)?$/);
  expect(result).toMatchObject({
    crs: "EPSG:4326",
    rows: [{ ...properties, founded }],
    geometries: [point(2.5, 49.25)],
  });
});

test("GeoJSON is in WGS 84 unless another system was asked for, and then there is one file", async () => {
  const desk = await Desk.with({ "yards.geojson": metric(rectangle(0, 0, 900, 900)) });
  expect(await desk.layerFrom("save yards as plain.geojson")).toMatchObject({
    crs: "EPSG:4326",
    notes: expect.stringMatching(/WGS 84/),
  });
  expect((await desk.layerFrom("save yards as utm.geojson in EPSG:32631")).crs).toBe("EPSG:32631");
  expect(desk.paths).toEqual(["plain.geojson", "utm.geojson", "yards.geojson"]);
});

test("no cell of a CSV file is a formula", async () => {
  const desk = await Desk.with({ "towns.geojson": geojson([[point(1, 2), { "=name": "@SUM(A1)", change: -5 }]]) });
  const { path } = await desk.run("convert towns to CSV");
  expect(await desk.text(path)).toBe(`"'=name",change,longitude,latitude\r\n"'@SUM(A1)",-5,1,2\r\n`);
});

test("a raster is saved as a COG with the same cells", async () => {
  const cells = gridOf(3, 2, (column, row) => column + row / 2);
  const desk = await Desk.with(await rasterFile("heights.tif", { cells, noData: 2 }));
  const { raster, cells: saved } = await desk.raster((await desk.run("save heights as a COG")).path);
  expect(saved).toEqual([0, 1, NaN, 0.5, 1.5, 2.5]);
  expect(raster.info.metadata.IMAGE_STRUCTURE.LAYOUT).toBe("COG");
});

test.each([
  ["convert towns to GeoTIFF", /GeoTIFF cannot hold/],
  ['save towns as "../towns.gpkg"', /cannot be a file name/],
  ["export towns to towns.dwg", /not a format that Mapsay writes/],
])("%s is refused with the reason", async (request, reason) => {
  const desk = await Desk.with({ "towns.geojson": towns });
  await desk.try(request);
  expect(desk.said).toMatch(reason);
  expect(desk.paths).toEqual(["towns.geojson"]);
});

test.each(["fgb", "gpkg"])("a shapefile of single and multipart polygons becomes a sound %s", async (format) => {
  const islands = {
    type: "MultiPolygon",
    coordinates: [rectangle(20, 0, 30, 10).coordinates, rectangle(40, 0, 50, 10).coordinates],
  };
  const desk = await Desk.with(await vectorFile("land.shp", metric(rectangle(0, 0, 10, 10), islands)));
  const { geometries, notes } = await desk.layerFrom([{ op: "convert", input: "land.shp", format }]);
  expect(geometries.map(({ type, coordinates }) => [type, coordinates.length])).toEqual([
    ["MultiPolygon", 1],
    ["MultiPolygon", 2],
  ]);
  expect(notes).not.toContain("While saving");
});
