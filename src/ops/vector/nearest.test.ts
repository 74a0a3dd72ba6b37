import fc from "fast-check";
import geographiclib from "geographiclib-geodesic";
import { expect, test } from "vitest";
import { found } from "../../testing/ask.ts";
import { Desk } from "../../testing/desk.ts";
import { geojson, line, metric, point, rectangle } from "../../testing/make-data.ts";

test("the distance runs from edge to edge, and is zero inside", async () => {
  const desk = await Desk.with({
    "yards.geojson": metric(rectangle(0, 0, 10, 10), rectangle(510, 10, 520, 20), line([100, 40], [200, 40]), null),
    "things.geojson": metric(
      [line([40, -900], [40, 900]), { id: "line" }],
      [rectangle(500, 0, 600, 100), { id: "pond" }],
      [point(150, 52), { id: "point" }],
    ),
  });
  const { rows, notes } = await desk.layerFrom("for each yard, find the closest thing and its distance in feet");
  expect(rows).toEqual([
    { id: "line", distance_ft: expect.closeTo(30 / 0.3048, 3) },
    { id: "pond", distance_ft: 0 },
    { id: "point", distance_ft: expect.closeTo(12 / 0.3048, 3) },
    { id: null, distance_ft: null },
  ]);
  expect(notes).toMatch(/0 for 1 feature.*no distance for 1 feature/);
});

test("a feature is not its own neighbour, but its twin is", async () => {
  const wells = metric(...[0, 0, 70].map((x, id) => [point(x, 0), { id }]));
  const desk = await Desk.with({ "wells.geojson": wells });
  const { rows, notes } = await desk.layerFrom("distance from each well to the nearest other well");
  expect(rows.map((row) => [row.id_2, Math.round(row.distance_m)])).toEqual([
    [1, 0],
    [0, 0],
    [0, 70],
  ]);
  expect(notes).toMatch(/For 1 feature, several were equally near/);
});

test("the nearest may lie across the antimeridian", async () => {
  const desk = await Desk.with({
    "buoys.geojson": geojson([point(179.9, 0)]),
    "cables.geojson": geojson([line([179, -1], [179, 1]), line([-179.9, -1], [-179.9, 1])]),
  });
  const { rows } = await found(desk, "how far is each buoy from the nearest cable");
  expect(rows[0].distance_m).toBeCloseTo((6_378_137 * 0.2 * Math.PI) / 180, 2);
});

test("anywhere on Earth and in any system, it is the shortest of all geodesics", async () => {
  const place = fc
    .tuple(fc.integer({ min: -1799, max: 1799 }), fc.integer({ min: -850, max: 850 }))
    .map((at) => at.map((v) => v / 10));
  const places = fc.array(place, { minLength: 10, maxLength: 40 });
  const property = fc.asyncProperty(places, places, fc.constantFrom(4326, 3857), async (from, to, epsg) => {
    const layer = (list) => geojson(list.map((at) => point(...at)));
    const desk = await Desk.with({ "buoys.geojson": layer(from), "ports.geojson": layer(to) });
    const { rows } = await desk.layerFrom([
      { op: "reproject", input: "buoys.geojson", crs: `EPSG:${epsg}` },
      { op: "nearest", input: "$step1", other: "ports.geojson" },
    ]);
    for (const [i, [x, y]] of from.entries()) {
      const all = to.map(([lon, lat]) => geographiclib.Geodesic.WGS84.Inverse(y, x, lat, lon).s12);
      expect(rows[i].distance_m).toBeCloseTo(Math.min(...all), 2);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});
