import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { away, FAR_PLACES, inWindows, measuredCells } from "../../testing/far-places.ts";
import { geojson, metric, point, sum } from "../../testing/make-data.ts";

test.each(FAR_PLACES)("the surface is the quartic kernel in EPSG:%d at %d, %d", async (epsg, longitude, latitude) => {
  const places = [0, 120, 240].map((bearing) => away(longitude, latitude, bearing, 700));
  const desk = await Desk.with({ "masts.geojson": geojson(places.map((place) => point(...place))) });
  const request = `reproject masts to ${epsg} and make a heat map of it with a 1 km radius at 80 m`;
  const made = await desk.raster((await inWindows(desk, 700, () => desk.run(request))).path);
  const kernel = (metres) => (3 / Math.PI) * Math.max(0, 1 - (metres / 1000) ** 2) ** 2;
  const errors = measuredCells(desk, made, places).map(({ value, distances }) =>
    Math.abs(value - sum(distances.map(kernel))),
  );
  expect(Math.max(...errors)).toBeLessThan(0.001);
});

test("the cells add up to the weights, however coarse they are", async () => {
  const rows = [
    [point(3, 7), { cases: 5 }],
    [point(410, 90), { cases: 2 }],
    [point(0, 0), { cases: null }],
    [null, { cases: 9 }],
  ];
  const desk = await Desk.with({ "homes.geojson": metric(...rows) });
  const { path, notes } = await desk.run("KDE of homes weighted by cases, 120 m radius, 100 m cells");
  expect(sum((await desk.raster(path)).cells) * 0.01).toBeCloseTo(7, 5);
  expect(notes).toMatch(/1 feature of homes without a point.*1 point of homes without a value of cases/);
});

test("a radius is chosen and said, unless the points give no hint", async () => {
  const desk = await Desk.with({
    "homes.geojson": metric(point(0, 0), point(300, 0), point(0, 400), point(-300, -100)),
    "mast.geojson": metric(point(0, 0)),
  });
  expect((await desk.run("heatmap of homes")).notes).toMatch(/Chose a radius of 500 m.*cells of 10 m/);
  await desk.try("heatmap of mast");
  expect(desk.said).toMatch(/Give a radius/);
});
