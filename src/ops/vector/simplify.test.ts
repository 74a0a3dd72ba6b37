import fc from "fast-check";
import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, line, metric, polygon, rectangle, sum } from "../../testing/make-data.ts";

const simplified = async (json, request) => (await Desk.with({ "shapes.geojson": json })).layerFrom(request);

test("corners within the tolerance go, a thin spike stays, and heights are kept", async () => {
  const corners = [
    [0, 0, 1],
    [50, 4, 2],
    [100, 0, 3],
    [100.1, 60, 4],
    [100.2, 0, 5],
    [200, 0, 6],
  ];
  const { geometries, notes } = await simplified(metric(line(...corners), null), "simplify shapes by 5 m");
  expect(geometries).toEqual([line(...corners.toSpliced(1, 1)), null]);
  expect(notes).toMatch(/Kept 5 of 6 corners/);
});

test.each([4326, 3857, 3413])("the tolerance is on the ground, eastwards and northwards, in EPSG:%d", async (epsg) => {
  // At 60 degrees north these corners are 8.4 m east, 11.2 m east, 8.9 m north and 11.1 m north of the straight way.
  const lines = [
    ...[0.00015, 0.0002].map((off, at) => line([at, 60], [at + off, 60.001], [at, 60.002])),
    ...[0.00008, 0.0001].map((off, at) => line([at + 3, 60], [at + 3.001, 60 + off], [at + 3.002, 60])),
  ];
  const { geometries } = await simplified(geojson(lines), `reproject shapes to ${epsg} and simplify it by 10 m`);
  expect(geometries.map(({ coordinates }) => coordinates.length)).toEqual([2, 3, 2, 3]);
});

test("an outline does not jump over an island in its bay, and the island does not vanish", async () => {
  const shore = polygon([0, 0], [100, 0], [100, 100], [60, 100], [50, 80], [40, 100], [0, 100]);
  const desk = await Desk.with({ "land.geojson": metric(shore, rectangle(49, 94, 51, 96)) });
  const { areas } = await desk.layerFrom("simplify land by 30 m");
  expect(areas[1]).toBeGreaterThan(1);
  expect((await desk.layerFrom("dissolve that")).areas[0]).toBeCloseTo(sum(areas), 3);
});

test("a corner on a neighbour's plain edge is held", async () => {
  const notched = polygon([0, 0], [0, -100], [100, -100], [100, -3], [50, 0]);
  const { areas, notes } = await simplified(metric(rectangle(0, 0, 80, 50), notched), "simplify shapes by 10 m");
  expect(areas).toEqual([expect.closeTo(4000, 1), expect.closeTo(9925, 1)]);
  expect(notes).toMatch(/At 1 place, outlines of shapes touch/);
});

test("strips that fill a square still fill it, with no gap or overlap", async () => {
  const wiggles = fc.array(fc.integer({ min: -45, max: 45 }), { minLength: 60, maxLength: 60 });
  const holds = fc.asyncProperty(wiggles, fc.integer({ min: 5, max: 90 }), async (offsets, metres) => {
    // The borders swing together, far further than they are apart.
    const border = (at) => [
      [480 + 10 * at, 0],
      ...offsets.map((offset, step) => [480 + 10 * at + offset + (offsets[(step + at) % 60] % 4), 200 + 10 * step]),
      [480 + 10 * at, 1000],
    ];
    const borders = [
      [
        [0, 0],
        [0, 1000],
      ],
      ...[0, 1, 2, 3].map(border),
      [
        [1000, 0],
        [1000, 1000],
      ],
    ];
    const strips = borders.slice(1).map((right, at) => polygon(...right, ...borders[at].toReversed()));
    const desk = await Desk.with({ "strips.geojson": metric(...strips) });
    const { areas, geometries } = await desk.layerFrom(`simplify strips by ${metres} m`);
    expect(geometries[0].coordinates[0].length).toBeLessThan(65);
    expect(sum(areas)).toBeCloseTo(1e6, 0);
    expect((await desk.layerFrom("dissolve that")).areas[0]).toBeCloseTo(1e6, 0);
  });
  await fc.assert(holds, { seed: 1, numRuns: 12 });
});
