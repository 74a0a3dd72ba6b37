import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, line, metric, point, rectangle, sum } from "../../testing/make-data.ts";

const zones = metric([rectangle(0, 0, 10, 10), { name: "west" }], [rectangle(10, 0, 20, 10), { name: "east" }]);

test("pieces have the attributes of both, and polygons that only touch give none", async () => {
  const yards = metric([rectangle(6, 0, 13, 5), { name: "a" }], [rectangle(20, 0, 30, 10), { name: "b" }], null);
  const desk = await Desk.with({ "yards.geojson": yards, "zones.geojson": zones });
  const { rows, areas, notes } = await desk.layerFrom("find the overlap between the yards and the zones");
  expect(rows).toEqual([
    { name: "a", name_2: "west" },
    { name: "a", name_2: "east" },
  ]);
  expect(areas.map(Math.round)).toEqual([20, 15]);
  expect(notes).toMatch(/called name_2.*1 feature without geometry/);
});

test.each(["intersect paths with zones", "intersect zones with paths"])(
  "%s keeps the heights of lines",
  async (request) => {
    const desk = await Desk.with({ "paths.geojson": metric(line([5, 5, 0], [15, 5, 100])), "zones.geojson": zones });
    const { geometries } = await desk.layerFrom(request);
    expect(geometries).toEqual([line([5, 5, 0], [10, 5, 50]), line([10, 5, 50], [15, 5, 100])]);
  },
);

test("lines give their crossings, and a line along a border is said to count twice", async () => {
  const desk = await Desk.with({
    "paths.geojson": metric(line([10, 0], [10, 10])),
    "pipes.geojson": metric(line([0, 4], [20, 4]), line([10, 6], [10, 8])),
    "zones.geojson": zones,
  });
  const crossings = await desk.layerFrom("where do the paths cross the pipes?");
  expect(crossings.geometries).toEqual([point(10, 4)]);
  expect(crossings.notes).toMatch(/run along each other \(1 pair/);
  expect((await desk.layerFrom("intersect paths with zones")).notes).toMatch(/more than once/);
});

test("an empty result says why", async () => {
  const desk = await Desk.with({ "yards.geojson": metric(rectangle(20, 0, 30, 10)), "zones.geojson": zones });
  expect((await desk.layerFrom("intersect yards and zones")).notes).toMatch(/only touch/);
});

test.each(["intersect reef with sea", "intersect sea with reef"])(
  "%s works across the antimeridian",
  async (request) => {
    const desk = await Desk.with({
      // The Pacific Mercator has 180° at x = 3,339,585.
      "reef.geojson": geojson([rectangle(3_330_000, 0, 3_350_000, 10_000)], 3832),
      "sea.geojson": geojson([rectangle(179, -1, 180, 1), rectangle(-180, -1, -179, 1), rectangle(-31, -1, -29, 1)]),
    });
    const { areas } = await desk.layerFrom(request);
    expect(areas).toHaveLength(2);
    expect(sum(areas) / 1e6).toBeCloseTo(200, 2);
  },
);

test("longitudes from 0 to 360 meet those from -180 to 180", async () => {
  const desk = await Desk.with({
    "buoys.geojson": geojson([point(190, 0)]),
    "sea.geojson": geojson([rectangle(-171, -1, -169, 1)]),
  });
  expect((await desk.layerFrom("intersect buoys with sea")).geometries).toEqual([point(190, 0)]);
  expect((await desk.layerFrom("intersect sea with buoys")).geometries).toEqual([point(-170, 0)]);
});
