import fc from "fast-check";
import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, line, metric, point, polygon, rectangle } from "../../testing/make-data.ts";

const centres = async (json, request = "get the centroids of shapes") =>
  (await (await Desk.with({ "shapes.geojson": json })).layerFrom(request)).geometries.map((made) => made?.coordinates);
const about = (x, y, digits = 3) => [expect.closeTo(x, digits), expect.closeTo(y, digits)];

test("areas, lengths and points are weighed, and a missing geometry stays missing", async () => {
  const holed = {
    type: "Polygon",
    coordinates: [...rectangle(0, 0, 40, 40).coordinates, ...rectangle(5, 5, 15, 15).coordinates],
  };
  expect(
    await centres(
      metric(polygon([0, 0], [90, 0], [0, 30]), holed, line([0, 0], [30, 0], [30, 10]), point(1, 2, 3), null),
    ),
  ).toEqual([about(30, 10), about(31_000 / 1500, 31_000 / 1500), about(18.75, 1.25), [1, 2, 3], undefined]);
});

test("a wide polygon's centre is its centre on the globe", async () => {
  // On a sphere an octant's centre is 35.26 degrees north; the middle of its map is 45.
  const [[longitude, latitude]] = await centres(geojson([rectangle(0, 0, 90, 90)]));
  expect(longitude).toBeCloseTo(45, 2);
  expect(Math.abs(latitude - 35.26)).toBeLessThan(0.25);
});

test("an island cut by the antimeridian has its centre on it", async () => {
  const coordinates = [rectangle(179.9, -0.1, 180, 0.1), rectangle(-180, -0.1, -179.7, 0.1)].map(
    (part) => part.coordinates,
  );
  expect(await centres(geojson([{ type: "MultiPolygon", coordinates }]))).toEqual([about(-179.9, 0, 5)]);
});

test("a centre outside its polygon is said, and a point inside can be had", async () => {
  const desk = await Desk.with({
    "bays.geojson": metric(polygon([0, 0], [100, 0], [100, 10], [10, 10], [10, 100], [0, 100])),
  });
  expect((await desk.run("convert bays to centre points")).notes).toMatch(/centre of 1 polygon lies outside/);
  const [x, y] = (await desk.layerFrom("label points for bays.geojson")).geometries[0].coordinates;
  expect(Math.min(x, y)).toBeGreaterThan(0);
  expect(Math.min(x, y)).toBeLessThan(10);
});

test("the centre does not depend on the coordinate system", async () => {
  const place = fc.record({
    x: fc.integer({ min: 5, max: 25 }),
    y: fc.integer({ min: 40, max: 80 }),
    epsg: fc.constantFrom(3857, 3035, 32633),
  });
  const holds = fc.asyncProperty(place, async ({ x, y, epsg }) => {
    const json = geojson([polygon([x, y], [x + 0.003, y], [x, y + 0.003])]);
    expect(await centres(json, `reproject shapes to ${epsg}, get their centroids, then reproject to 4326`)).toEqual([
      about(x + 0.001, y + 0.001, 6),
    ]);
  });
  await fc.assert(holds, { seed: 1, numRuns: 5 });
});

test("the centre of points is one point, and in a mean centre every feature counts once", async () => {
  const points = metric(point(0, 0), point(0, 0), point(90, 30), null);
  expect(await centres(points, "find the centre of the shapes")).toEqual([about(30, 10)]);
  const plots = metric(rectangle(0, 0, 100, 100), rectangle(149, 49, 151, 51));
  expect(await centres(plots, "find the mean centre of the shapes")).toEqual([about(100, 50)]);
  expect(await centres(plots, "find the centre of the shapes")).toHaveLength(2);
});
