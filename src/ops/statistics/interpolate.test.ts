import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { away, FAR_PLACES, inWindows, measuredCells } from "../../testing/far-places.ts";
import { geojson, gridOf, metric, point, rasterFile, sum } from "../../testing/make-data.ts";

const GAUGES = metric([point(5, 5), { rain: 10 }], [point(35, 5), { rain: 40 }], [point(15, 5), { rain: null }]);

test("values are kept at the points, and weighted by inverse squares between", async () => {
  const desk = await Desk.with({
    "gauges.geojson": GAUGES,
    ...(await rasterFile("dem.tif", { cells: gridOf(4, 1, () => 1) })),
  });
  const { path, notes } = await desk.run("interpolate rain from the gauges on the grid of dem.tif");
  const { cells } = await desk.raster(path);
  for (const [index, value] of [10, 16, 34, 40].entries()) expect(cells[index]).toBeCloseTo(value, 3);
  expect(notes).toMatch(/1 point of gauges without a value of rain.*just 2 points/);
});

test.each(FAR_PLACES)(
  "the nearest points on the ground count in EPSG:%d at %d, %d",
  async (epsg, longitude, latitude) => {
    const places = Array.from({ length: 25 }, (_, i) => away(longitude, latitude, 137 * i, 500 * Math.sqrt(i)));
    const desk = await Desk.with({
      "gauges.geojson": geojson(places.map((place, rain) => [point(...place), { rain }])),
    });
    const request = `reproject gauges to ${epsg} and interpolate rain from it with power 3 and 4 neighbours at 150 m`;
    const made = await desk.raster((await inWindows(desk, 500, () => desk.run(request))).path);
    const errors = measuredCells(desk, made, places).flatMap(({ value, distances }) => {
      const order = [...distances.entries()].toSorted((a, b) => a[1] - b[1]);
      // Two points equally far could each be the last to count.
      if (order[4][1] - order[3][1] < 0.1) return [];
      const near = order.slice(0, 4);
      return Math.abs(
        value - sum(near.map(([rain, metres]) => rain / metres ** 3)) / sum(near.map(([, metres]) => metres ** -3)),
      );
    });
    expect(errors.length).toBeGreaterThan(500);
    expect(Math.max(...errors)).toBeLessThan(0.01);
  },
);

test.each([
  ["interpolate rain from the gauges using kriging", "kriging"],
  ["interpolate the gauges with a spline", "spline"],
  ["interpolate the gauges by ordinary kriging at 10 m", "kriging"],
  ["make a kriged rain surface from the gauges", "kriging"],
  ["interpolate rain from the gauges using TIN", "interpolation by triangles"],
  ["Gaussian kernel density of the gauges", "Gaussian kernel"],
  ["make a cost distance raster from the gauges", "cost distance"],
])("%s is declined by name", async (request, method) => {
  const desk = await Desk.with({ "gauges.geojson": GAUGES });
  await desk.try(request);
  expect(desk.last.kind).toBe("declined");
  expect(desk.said).toContain(`Mapsay has no ${method}`);
});

test("tin is a metal too", async () => {
  const desk = await Desk.with({ "cores.geojson": metric([point(0, 0), { tin: 3 }], [point(50, 50), { tin: 3 }]) });
  const { path } = await desk.run("interpolate the cores using tin at 25 m");
  expect(new Set((await desk.raster(path)).cells)).toEqual(new Set([3]));
});
