import fc from "fast-check";
import { expect, test } from "vitest";
import { found } from "../../testing/ask.ts";
import { Desk } from "../../testing/desk.ts";
import { geojson, line, metric, point, rectangle, sum, vectorFile } from "../../testing/make-data.ts";

const wards = metric(rectangle(0, 0, 100, 100), rectangle(100, 0, 200, 100), rectangle(0, 500, 100, 600));
const files = {
  "wards.geojson": wards,
  "wells.geojson": metric(
    [point(10, 10), { depth: 2 }],
    [point(100, 50), { depth: 6 }],
    [point(150, 50), { depth: null }],
    [point(900, 0), { depth: 1 }],
    [null, { depth: 1 }],
  ),
  "lanes.geojson": metric(line([50, 50], [250, 50]), line([100, 0], [100, 40])),
  "tracts.geojson": metric([rectangle(50, 0, 250, 100), { people: 400 }], [rectangle(0, 0, 25, 100), { people: 10 }]),
};

const within = async (request, given = files) => found(await Desk.with(given), request);
const near = (...values) => values.map((value) => value && expect.closeTo(value, 4));

test("a point on a shared border counts once, and an empty polygon has no mean", async () => {
  const { rows, notes } = await within("count, sum and mean depth of the wells in each ward");
  expect(rows).toEqual([
    { count: 2, sum_depth: 8, mean_depth: 4 },
    { count: 1, sum_depth: null, mean_depth: null },
    { count: 0, sum_depth: 0, mean_depth: null },
  ]);
  expect(notes).toMatch(/1 feature without geometry.*1 of the 5 features of wells lay outside.*1 of .* shared border/);
});

test("lines are cut at the borders, and a stretch along one counts once", async () => {
  const { rows, notes } = await within("total length of lanes per ward");
  expect(rows.map((row) => row.length_m)).toEqual(near(90, 100, 0));
  expect(notes).toMatch(/partly outside.*shared border/);
});

test("polygons are shared out by area", async () => {
  const { rows, notes } = await within(
    "total area, sum of people, weighted sum of people and weighted mean of people from tracts in each ward",
  );
  expect(rows.map((row) => Object.values(row))).toEqual([
    near(7500, 410, 110, (400 * 2 + 10) / 3),
    near(10_000, 400, 200, 400),
    [0, 0, 0, null],
  ]);
  expect(notes).toMatch(/1 feature lay in more than one polygon.*weighted sum would share/);
});

test("a point in overlapping polygons counts for each", async () => {
  const overlapping = metric(rectangle(0, 0, 20, 20), rectangle(5, 5, 30, 30));
  const { rows, notes } = await within("how many wells are in each ward?", { ...files, "wards.geojson": overlapping });
  expect(rows).toEqual([{ count: 1 }, { count: 1 }]);
  expect(notes).toMatch(/where polygons overlap/);
});

test.each([
  ["keep the ones with more than 1 wells", [2]],
  ["keep those where the number of wells is 0", [0]],
  ["which one has the most wells?", [2]],
  ["count the lanes in each of them, then keep those with at least 1 lanes and fewer than 2 wells", [1]],
])("a later step names the count: %s", async (rest, wanted) => {
  const { rows } = await within(`count the wells in each ward, then ${rest}`);
  expect(rows.map((row) => row.count)).toEqual(wanted);
});

test("polygons across the antimeridian get the points on both sides", async () => {
  const { rows } = await within("count wells per ward", {
    "wards.geojson": geojson([rectangle(800_000, 8_100_000, 850_000, 8_140_000)], 32_760),
    "wells.geojson": geojson([point(179.9, -17), point(-179.9, -17), point(0, -17)]),
  });
  expect(rows).toEqual([{ count: 2 }]);
});

test("the parts add up to the whole, in any system", async () => {
  const spot = fc.tuple(fc.integer({ min: 1, max: 199 }), fc.integer({ min: 1, max: 99 }));
  const holds = fc.asyncProperty(spot, spot, fc.constantFrom(4326, 3857, 32_631), async (a, b, epsg) => {
    fc.pre(String(a) !== String(b));
    const lanes = await vectorFile("lanes.gpkg", metric(line(a, b)), ["-t_srs", `EPSG:${epsg}`]);
    const { rows } = await within("total length of lanes per ward", { "wards.geojson": wards, ...lanes });
    expect(sum(rows.map((row) => row.length_m))).toBeCloseTo(Math.hypot(a[0] - b[0], a[1] - b[1]), 3);
  });
  await fc.assert(holds, { seed: 1, numRuns: 6 });
});

test("an area total says when its polygons overlap", async () => {
  const floods = metric(rectangle(0, 0, 20, 10), rectangle(10, 0, 30, 10));
  const { rows, notes } = await within("how much flood is in each ward?", {
    "wards.geojson": wards,
    "flood.geojson": floods,
  });
  expect(rows.map((row) => row.area_m2)).toEqual(near(400, 0, 0));
  expect(notes).toMatch(/Some polygons of flood overlap/);
});
