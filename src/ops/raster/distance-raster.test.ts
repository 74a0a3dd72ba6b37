import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { away, FAR_PLACES, inWindows, measuredCells } from "../../testing/far-places.ts";
import { geojson, gridOf, line, metric, point, rasterFile, rectangle } from "../../testing/make-data.ts";

test("distances run to the feature itself, and are zero inside a polygon", async () => {
  const desk = await Desk.with({
    "water.geojson": metric(rectangle(0, 0, 12, 10), line([52, -500], [52, 500]), null),
    ...(await rasterFile("dem.tif", { cells: gridOf(5, 1, () => 1) })),
  });
  const { path, notes } = await desk.run("distance raster from the water in feet on the grid of dem.tif");
  const { cells } = await desk.raster(path);
  for (const [index, metres] of [0, 3, 13, 17, 7].entries()) expect(cells[index]).toBeCloseTo(metres / 0.3048, 1);
  expect(notes).toMatch(/Left out 1 feature/);
});

test.each(FAR_PLACES)("they are geodesic in EPSG:%d at %d, %d", async (epsg, longitude, latitude) => {
  const places = Array.from({ length: 9 }, (_, i) => away(longitude, latitude, 137 * i, 400 * i));
  const desk = await Desk.with({ "masts.geojson": geojson(places.map((place) => point(...place))) });
  const request = `reproject masts to ${epsg} and make a proximity raster for it with 150 m cells`;
  const made = await desk.raster((await inWindows(desk, 700, () => desk.run(request))).path);
  expect(made.cells.length).toBeLessThan(4000);
  const errors = measuredCells(desk, made, places).map(({ value, distances }) =>
    Math.abs(value - Math.min(...distances)),
  );
  expect(Math.max(...errors)).toBeLessThan(0.05);
});

test("they hold across the world", async () => {
  const places = [
    [-150, 60],
    [20, -30],
    [100, 10],
    [-60, -10],
  ];
  const desk = await Desk.with({ "masts.geojson": geojson(places.map((place) => point(...place))) });
  const made = await desk.raster((await desk.run("Euclidean distance from the masts at 500 km")).path);
  const errors = measuredCells(desk, made, places).map(({ value, distances }) =>
    Math.abs(value / Math.min(...distances) - 1),
  );
  expect(Math.max(...errors.filter((error) => !Number.isNaN(error)))).toBeLessThan(0.002);
});
