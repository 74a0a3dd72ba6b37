import geographiclib from "geographiclib-geodesic";
import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, metric, point, polygon } from "../../testing/make-data.ts";

const SITES = metric(
  ...[
    [0, 0],
    [100, 0],
    [0, 100],
    [10, 10],
  ].map((xy) => [point(...xy), { kind: "a" }]),
  [point(100, 100), { kind: null }],
);

test("one hull holds the whole layer", async () => {
  const desk = await Desk.with({ "sites.geojson": SITES });
  expect((await desk.layerFrom("convex hull of sites")).areas).toEqual([expect.closeTo(10_000, 1)]);
});

test("each value gets its own, and a lone point none", async () => {
  const desk = await Desk.with({ "sites.geojson": SITES });
  const { areas, rows, notes } = await desk.layerFrom("draw a hull around the sites for each kind");
  expect(rows).toEqual([{ kind: "a" }, { kind: null }]);
  expect(areas).toEqual([expect.closeTo(5000, 1), 0]);
  expect(notes).toMatch(/1 outline would have no area/);
});

test("each feature's hull keeps its attributes", async () => {
  const desk = await Desk.with({
    "bays.geojson": metric([polygon([0, 0], [20, 0], [5, 5], [0, 20]), { name: "Low" }]),
  });
  expect(await desk.layerFrom("convex hull of each bay")).toMatchObject({
    rows: [{ name: "Low" }],
    areas: [expect.closeTo(200, 2)],
  });
});

test.each([
  [
    "across the antimeridian",
    [
      [179, -17],
      [-179, -17],
      [-179, -15],
      [179, -15],
    ],
  ],
  [
    "round a pole",
    [
      [0, 85],
      [100, 86],
      [-170, 85],
      [-80, 84],
    ],
  ],
  [
    "over a continent",
    [
      [-10, 40],
      [30, 36],
      [40, 65],
      [-5, 60],
    ],
  ],
])("a hull %s has the shortest ways for edges, and loses no point", async (_, corners) => {
  const desk = await Desk.with({ "sites.geojson": geojson(corners.map((xy) => point(...xy))) });
  const outline = geographiclib.Geodesic.WGS84.Polygon(false);
  for (const [x, y] of corners) outline.AddPoint(y, x);
  const { areas } = await desk.layerFrom("convex hull of sites");
  expect(areas[0] / outline.Compute(false, true).area).toBeCloseTo(1, 2);
  expect((await desk.layerFrom("clip sites.geojson to sites_hull")).rows).toHaveLength(4);
});
