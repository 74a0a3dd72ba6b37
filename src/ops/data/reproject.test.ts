import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, gridOf, line, point, rasterFile, rectangle } from "../../testing/make-data.ts";

const masts = geojson([
  [point(9, 45, 321), { name: "a" }],
  [null, { name: "b" }],
]);

test("coordinates move, and heights, attributes and empty features stay", async () => {
  const { geometries, rows, crs } = await (
    await Desk.with({ "masts.geojson": masts })
  ).layerFrom("reproject masts to web mercator");
  // x = R * 9 degrees, and y = R * ln(tan(67.5 degrees)).
  expect(geometries).toEqual([point(expect.closeTo(1_001_875.417, 2), expect.closeTo(5_621_521.486, 2), 321), null]);
  expect(rows).toEqual([{ name: "a" }, { name: "b" }]);
  expect(crs).toBe("EPSG:3857");
});

test("the local UTM zone is the one that the data lies in", async () => {
  const desk = await Desk.with({ "masts.geojson": geojson([point(153, -27)]) });
  const { path } = await desk.run("reproject masts to local UTM");
  expect(path).toBe("masts_32756.gpkg");
  expect((await desk.layer(path)).geometries[0].coordinates[0]).toBeCloseTo(500_000, 3);
});

test("data across the antimeridian gets the zone that it lies in, not the one opposite", async () => {
  const desk = await Desk.with({ "masts.geojson": geojson([point(177, -17), point(-179.5, -17)]) });
  expect((await desk.run("reproject masts to local UTM")).path).toBe("masts_32760.gpkg");
});

test("a system without a code can be matched", async () => {
  const args = ["-a_srs", "+proj=tmerc +lon_0=9 +lat_0=45 +x_0=1234 +ellps=WGS84"];
  const desk = await Desk.with({ "masts.geojson": masts, ...(await rasterFile("soils.tif", { cells: [[1]], args })) });
  const { geometries } = await desk.layerFrom("reproject masts to the same CRS as soils");
  expect(geometries[0]).toEqual(point(expect.closeTo(1234, 3), expect.closeTo(0, 3), 321));
});

test("a raster of classes gets no values in between", async () => {
  const cells = gridOf(30, 30, (column, row) => ((column + row) % 2 ? 10 : 80));
  const desk = await Desk.with(
    await rasterFile("soils.tif", { cells, type: "Byte", west: 500_000, north: 6_000_000, epsg: 32632 }),
  );
  const result = await desk.raster((await desk.run("reproject soils to EPSG:3413")).path);
  expect(new Set(result.cells)).toEqual(new Set([10, 80, NaN]));
  expect(result.raster.crs.id).toBe("EPSG:3413");
});

test("a system for another part of the world gets a caution", async () => {
  const desk = await Desk.with({ "masts.geojson": masts });
  await desk.conversation.submit("reproject masts to NZTM");
  expect(desk.conversation.proposed.state.checked.cautions[0]).toMatch(/not meant for the part of the world/);
});

test("a system that only the newer WKT can state is written and read back", async () => {
  const desk = await Desk.with({ "masts.geojson": masts });
  expect((await desk.layerFrom("reproject masts to EPSG:8857")).crs).toBe("EPSG:8857");
});

const holed = (...boxes) => ({ type: "Polygon", coordinates: boxes.map((box) => rectangle(...box).coordinates[0]) });

test.each([
  ["the antimeridian", 32760, 4326, holed([7e5, 8e6, 9e5, 8.1e6], [7.5e5, 8.02e6, 8.5e5, 8.05e6])],
  ["the antimeridian", 32760, 3857, rectangle(7e5, 8e6, 9e5, 8.1e6)],
  ["the Atlantic", 4326, 3832, rectangle(-32, 60, -28, 61)],
  ["a pole", 3031, 4326, rectangle(-5e5, -4e5, 6e5, 5e5)],
])("a polygon across %s keeps its area from EPSG:%d to EPSG:%d", async (_, from, to, shape) => {
  const desk = await Desk.with({ "seas.geojson": geojson([shape], from) });
  const [before] = (await desk.layer("seas.geojson")).areas;
  const { areas, notes } = await desk.layerFrom(`reproject seas to EPSG:${to}`);
  expect(areas[0] / before).toBeCloseTo(1, 3);
  expect(notes).toMatch(/Cut 1 feature at the edge/);
});

test("a track to and fro across the antimeridian keeps its length and heights", async () => {
  const track = line([7e5, 8e6, 0], [9e5, 8e6, 100], [7e5, 8e6, 200]);
  const desk = await Desk.with({ "tracks.geojson": geojson([track], 32760) });
  const [before] = (await desk.layer("tracks.geojson")).lengths;
  const { lengths, geometries } = await desk.layerFrom("reproject tracks to EPSG:4326");
  expect(lengths[0]).toBeCloseTo(before, 0);
  expect(geometries[0].coordinates.map((part) => part.at(-1))).toEqual([
    [180, expect.any(Number), expect.closeTo(59, -1)],
    [-180, expect.any(Number), expect.closeTo(141, -1)],
    [expect.any(Number), expect.any(Number), 200],
  ]);
});

test("a band round the world that ends at the map's sides keeps its corners", async () => {
  const desk = await Desk.with({ "belts.geojson": geojson([rectangle(-180, -10, 180, 10)]) });
  const { geometries, notes } = await desk.layerFrom("reproject belts to web mercator");
  expect(geometries[0].coordinates[0]).toHaveLength(5);
  expect(notes).not.toMatch(/Cut/);
});
