import geographiclib from "geographiclib-geodesic";
import { expect, test } from "vitest";
import { pathsOf } from "../../engine/wkb.ts";
import { Desk } from "../../testing/desk.ts";
import { geojson, line, metric, point, rectangle, sum } from "../../testing/make-data.ts";

const EARTH = geographiclib.Geodesic.WGS84;
/** The area of the 64-sided polygon that stands for a circle. */
const circle = (radius) => 32 * Math.sin(Math.PI / 32) * radius ** 2;
const near = (found, wanted, share = 0.001) => expect(Math.abs(found / wanted - 1)).toBeLessThan(share);

test.each([
  [10, 0],
  [10.7, 60],
  [-70, -85],
])("every corner of a buffer at %d, %d is the distance away on the ground", async (longitude, latitude) => {
  const desk = await Desk.with({ "masts.geojson": geojson([point(longitude, latitude)]) });
  const { geometries } = await desk.layerFrom("buffer masts by 2 miles");
  for (const [x, y] of pathsOf(geometries[0])[0])
    expect(EARTH.Inverse(latitude, longitude, y, x).s12).toBeCloseTo(3218.69, 1);
});

test.each([3857, 2263, 32618, 3413])(
  "the area is the same for data in EPSG:%d, which the result stays in",
  async (epsg) => {
    const desk = await Desk.with({ "masts.geojson": geojson([point(-74, 40.7)]) });
    const { areas, crs } = await desk.layerFrom(`reproject masts to ${epsg} and buffer it by 500 m`);
    near(areas[0], circle(500));
    expect(crs).toBe(`EPSG:${epsg}`);
  },
);

test.each([4326, 3857])("a buffer across the antimeridian is cut there in EPSG:%d", async (epsg) => {
  const desk = await Desk.with({ "masts.geojson": geojson([point(179.999, -17)]) });
  const { areas, geometries } = await desk.layerFrom(`reproject masts to ${epsg} and buffer it by 1 km`);
  expect(geometries[0].coordinates).toHaveLength(2);
  near(areas[0], circle(1000));
});

test("a buffer can hold a pole", async () => {
  const desk = await Desk.with({ "masts.geojson": geojson([point(30, 89.9)]) });
  near((await desk.layerFrom("buffer masts by 50 km")).areas[0], Math.PI * 50_000 ** 2, 0.002);
});

test("a line across a continent is buffered truly along its whole length", async () => {
  const desk = await Desk.with({ "pipe.geojson": geojson([line([20, -30], [20, 65])]) });
  const length = EARTH.Inverse(-30, 20, 65, 20).s12;
  near((await desk.layerFrom("buffer pipe by 10 km")).areas[0], 20_000 * length + circle(10_000));
});

test("a negative distance shrinks polygons, and says which vanished", async () => {
  const desk = await Desk.with({
    "yards.geojson": metric(rectangle(0, 0, 100, 100), rectangle(200, 0, 210, 10), null),
  });
  const { areas, notes, geometries } = await desk.layerFrom("buffer yards by -10 m");
  near(areas[0], 6400);
  expect(geometries.map((geometry) => geometry?.type)).toEqual(["Polygon", undefined]);
  expect(notes).toMatch(/1 feature that shrank to nothing/);
});

test("dissolved buffers count their overlap once", async () => {
  const desk = await Desk.with({ "masts.geojson": metric(point(0, 0), point(0, 0), point(500, 0)) });
  const { areas } = await desk.layerFrom("buffer masts by 100 m, dissolved");
  expect(areas).toHaveLength(1);
  near(sum(areas), 2 * circle(100));
});

test("a grid distance is in the map's own metres", async () => {
  const desk = await Desk.with({ "masts.geojson": geojson([point(500_000, 0)], 32633) });
  const reach = async (request) =>
    Math.max(...pathsOf((await desk.layerFrom(request)).geometries[0])[0].map(([x]) => x - 500_000));
  expect(await reach("buffer masts.geojson by 1 km on the grid")).toBe(1000);
  expect(await reach("buffer masts.geojson by 1 km")).toBeCloseTo(999.6, 2);
});

test.each(["shrink the yards by 10 m", "buffer each yard inward by -10 m", "make a 10 m inside buffer of the yards"])(
  "%s",
  async (request) => {
    const desk = await Desk.with({ "yards.geojson": metric(rectangle(0, 0, 100, 100)) });
    near((await desk.layerFrom(request)).areas[0], 6400);
  },
);

test("a corridor's width is not taken for its reach", async () => {
  const desk = await Desk.with({ "pipe.geojson": metric(line([0, 0], [1000, 0])) });
  await desk.try("make a 100 m wide corridor along the pipe");
  expect(desk.said).toMatch(/on each side/);
  near((await desk.layerFrom("50 m")).areas[0], 100_000 + circle(50));
});
