import fc from "fast-check";
import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, metric, point, rectangle, sum } from "../../testing/make-data.ts";

const numbered = (places) => places.map((at, id) => [point(...at), { id }]);

test("cells divide the area halfway between points, and a repeated point gets none", async () => {
  const desk = await Desk.with({
    "wells.geojson": metric(
      ...numbered([
        [10, 50],
        [50, 50],
        [50, 50],
        [900, 50],
      ]),
      null,
    ),
    "park.geojson": metric(rectangle(0, 0, 100, 100)),
  });
  const { rows, areas, notes } = await desk.layerFrom("Voronoi polygons of the wells, clipped to the park");
  expect(rows).toEqual([{ id: 0 }, { id: 1 }]);
  expect(areas.map(Math.round)).toEqual([3000, 7000]);
  expect(notes).toMatch(/1 feature without a point.*1 point in the same place.*1 point with no cell/);
});

test("points in a square pattern get equal squares, within a tenth more than their extent", async () => {
  const places = [0, 50, 100].flatMap((x) => [0, 50, 100].map((y) => [x, y]));
  const { areas } = await (
    await Desk.with({ "wells.geojson": metric(...numbered(places)) })
  ).layerFrom("voronoi wells");
  expect(areas.map(Math.round)).toEqual([1225, 1750, 1225, 1750, 2500, 1750, 1225, 1750, 1225]);
});

test("two points share the whole Earth equally", async () => {
  const desk = await Desk.with({
    "wells.geojson": geojson(
      numbered([
        [170, 40],
        [170, -40],
      ]),
    ),
  });
  const { geometries } = await desk.layerFrom([
    { op: "voronoi", input: "wells.geojson", within: [-180, -90, 180, 90] },
  ]);
  expect(geometries.map((cell) => Math.round(desk.engine.geos.from(cell).planeArea))).toEqual([360 * 90, 360 * 90]);
});

test.each([
  [15, 70, 3857],
  [180, -17, 4326],
  [180, 60, 3832],
  [0, 88, 3413],
])("around %i, %i in EPSG:%i, each place is in the cell of its nearest point", async (x, y, epsg) => {
  const place = fc
    .tuple(fc.integer({ min: -900, max: 900 }), fc.integer({ min: -300, max: 300 }))
    .map(([dx, dy]) => [((x + dx / 1000 + 540) % 360) - 180, y + dy / 1000]);
  const corners = [-1, 1].flatMap((dx) => [-0.4, 0.4].map((dy) => [((x + dx + 540) % 360) - 180, y + dy]));
  const desk = await Desk.with({
    "wells.geojson": geojson(numbered([...corners, ...fc.sample(place, { seed: 1, numRuns: 20, unbiased: true })])),
    "probes.geojson": geojson(fc.sample(place, { seed: 2, numRuns: 200, unbiased: true }).map((at) => point(...at))),
  });
  const cells = await desk.run(`reproject wells to ${epsg} and make Thiessen polygons of that`);
  const joined = await desk.layerFrom(`spatial join probes.geojson to ${cells.path}`);
  const nearest = await desk.layerFrom([{ op: "nearest", input: "probes.geojson", other: "wells.geojson" }]);
  expect(joined.rows.map(({ id }) => id)).toEqual(nearest.rows.map(({ id }) => id));
  const whole = await desk.layerFrom(`dissolve ${cells.path}`);
  expect(sum((await desk.layer(cells.path)).areas) / sum(whole.areas)).toBeCloseTo(1, 6);
});
