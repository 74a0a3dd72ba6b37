// With enough features to take the quick ways: clear of edges, cut by tiles of a detailed polygon, fused in piles.
import { afterEach, expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { metric, point, polygon, rectangle } from "../../testing/make-data.ts";
import { nodeEngine } from "../../testing/node-engine.ts";

const SIDE = 40;
const cells = Array.from({ length: SIDE * SIDE }, (_, at) => [at % SIDE, Math.floor(at / SIDE)]);
const square = ([x, y], size = 10) => rectangle(10 * x, 10 * y, 10 * x + size, 10 * y + size);
const plots = metric(...cells.map(([x, y]) => [square([x, y]), { half: +(y < SIDE / 2), colour: (x + y) % 2, n: 1 }]));
const wavy = polygon(
  ...Array.from({ length: 3000 }, (_, at) => {
    const angle = (2 * Math.PI * at) / 3000;
    const reach = 150 + 20 * Math.sin(17 * angle);
    return [203 + reach * Math.cos(angle), 198 + reach * Math.sin(angle)];
  }),
);
const engine = await nodeEngine();
const { geos, pileBytes } = engine;
const areas = ({ geometries }) => geometries.map((geometry) => geos.scope(() => geos.from(geometry).planeArea));
const close = (values) => values.map((value) => expect.closeTo(value, 6));

const twice = (value) => [value, value];

afterEach(() => void (engine.pileBytes = pileBytes));

test("a detailed polygon cuts each feature as GEOS does with the whole of it", async () => {
  const desk = await Desk.with({ "plots.geojson": plots, "lake.geojson": metric(wavy) });
  const wet = cells.map((cell) => geos.scope(() => geos.from(square(cell)).intersection(geos.from(wavy)).planeArea));
  const inside = close(wet.filter((area) => area > 0));
  expect(areas(await desk.layerFrom("clip plots.geojson to lake.geojson"))).toEqual(inside);
  expect(areas(await desk.layerFrom("intersect plots.geojson with lake.geojson"))).toEqual(inside);
  expect(areas(await desk.layerFrom("erase lake.geojson from plots.geojson"))).toEqual(
    close(wet.map((area) => 100 - area).filter((area) => area > 1e-9)),
  );
});

test("features that only touch a long slanting edge of a detailed polygon give no sliver", async () => {
  // The edge passes through a corner of every third plot, and the far side of the polygon has the detail.
  const teeth = Array.from({ length: 2000 }, (_, at) => [390 - 0.195 * at, -20 - (at % 2)]);
  const desk = await Desk.with({
    "plots.geojson": plots,
    "bank.geojson": metric(polygon([0, 0], [390, 130], ...teeth)),
  });
  const clipped = areas(await desk.layerFrom("clip plots.geojson to bank.geojson"));
  expect(clipped).toHaveLength((3 * 13 * 14) / 2);
  expect(clipped.reduce((sum, area) => sum + area)).toBeCloseTo((390 * 130) / 2, 6);
});

test("points count for the polygon that they are in, not for a hole, and for both where two overlap", async () => {
  const ring = {
    type: "Polygon",
    coordinates: [rectangle(0, 0, 200, 200), rectangle(50, 50, 150, 150)].map((r) => r.coordinates[0]),
  };
  const desk = await Desk.with({
    "trees.geojson": metric(...cells.map(([x, y]) => point(10 * x + 5, 10 * y + 5))),
    "woods.geojson": metric(ring, rectangle(160, 0, 300, 100)),
  });
  const { rows, notes } = await desk.layerFrom("count the trees in each of the woods");
  expect(rows.map((row) => row.count)).toEqual([300, 140]);
  expect(notes).toMatch(/1,200 of the 1,600 .* outside.*40 of the 1,600 .* overlap/);
});

test.each([2_500_000, 3000, 300])("a dissolve in piles of %i bytes is the same", async (bytes) => {
  engine.pileBytes = bytes;
  const desk = await Desk.with({
    "plots.geojson": plots,
    "apart.geojson": metric(...cells.map((cell) => square(cell, 5))),
    "overlapping.geojson": metric(...cells.slice(0, 400).map((cell) => square(cell, 15))),
    "doubled.geojson": metric(...[...cells, [7, 7]].map((cell) => square(cell))),
  });
  const measures = async (request) =>
    (await desk.layerFrom(request)).geometries.map((geometry) => {
      const shape = geos.from(geometry);
      return [shape.planeArea, shape.planeLength, shape.parts().length, shape.isValid];
    });
  expect(await measures("dissolve plots.geojson by half")).toEqual(twice([80_000, 1200, 1, true]));
  expect(await measures("dissolve apart.geojson")).toEqual([[40_000, 32_000, 1600, true]]);
  expect(await measures("dissolve overlapping.geojson")).toEqual([[405 * 105, 1020, 1, true]]);
  expect(await measures("dissolve doubled.geojson")).toEqual([[160_000, 1600, 1, true]]);
  // The squares of a chessboard meet only at their corners.
  expect(await measures("dissolve plots.geojson by colour")).toEqual(twice([80_000, 32_000, 800, true]));
});

test.each(["intersect", "union"])("%s calls a thin piece a sliver only if it has cut it", async (op) => {
  const desk = await Desk.with({
    "thin.geojson": metric(rectangle(10, 10, 20, 10.0001)),
    "astray.geojson": metric(rectangle(99.9999, 10, 120, 20)),
    "field.geojson": metric(rectangle(0, 0, 100, 100)),
  });
  expect((await desk.run(`${op} thin.geojson with field.geojson`)).notes).not.toContain("sliver");
  expect((await desk.run(`${op} astray.geojson with field.geojson`)).notes).toContain("1 sliver");
});
