import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, line, metric, point } from "../../testing/make-data.ts";

const boxes = async (json, request) => (await Desk.with({ "ways.geojson": json })).layerFrom(request);
const WAYS = metric(line([0, 0], [30, 10]), line([50, 50], [60, 70]), null);

test("one box holds the whole layer", async () => {
  expect((await boxes(WAYS, "draw a box around the ways")).areas).toEqual([expect.closeTo(4200, 1)]);
});

test("each feature can have its own", async () => {
  expect((await boxes(WAYS, "bounding box of each way")).areas).toEqual([
    expect.closeTo(300, 1),
    expect.closeTo(200, 1),
    0,
  ]);
});

test.each([4326, 3857])("a box across the antimeridian takes the short way in EPSG:%d", async (epsg) => {
  const { areas, geometries } = await boxes(
    geojson([point(179.99, 0), point(-179.99, 0.01)]),
    `reproject ways to ${epsg} and make a bounding box`,
  );
  expect(geometries[0].coordinates).toHaveLength(2);
  expect(areas[0] / (2226.39 * 1105.74)).toBeCloseTo(1, 4);
});

test("a layer all over the world keeps its plain box", async () => {
  const { geometries } = await boxes(
    geojson([point(-170, 0), point(-20, 5), point(20, 5), point(170, 10)]),
    "envelope of ways",
  );
  expect(geometries[0].coordinates[0]).toEqual(
    expect.arrayContaining([
      [-170, 0],
      [170, 10],
    ]),
  );
});
