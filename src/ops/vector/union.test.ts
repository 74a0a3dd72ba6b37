import fc from "fast-check";
import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { metric, rectangle, sum } from "../../testing/make-data.ts";

test("every piece stays, with the attributes of whichever layers cover it", async () => {
  const desk = await Desk.with({
    "yards.geojson": metric([rectangle(0, 0, 10, 10), { a: 1 }], [null, { a: 2 }]),
    "zones.geojson": metric([rectangle(7, 0, 20, 10), { b: 1 }], [rectangle(90_000, 0, 90_005, 1), { b: 2 }]),
  });
  const { rows, areas } = await desk.layerFrom("do a union of the yards and the zones");
  expect(rows.map(({ a, b }, i) => [a, b, Math.round(areas[i])])).toEqual([
    [1, 1, 30],
    [1, null, 70],
    [2, null, 0],
    [null, 1, 100],
    [null, 2, 5],
  ]);
});

test("the pieces of each layer add up to it, whatever system the other is in", async () => {
  const cuts = fc
    .uniqueArray(fc.integer({ min: 0, max: 500 }), { minLength: 2, maxLength: 5 })
    .map((at) => at.toSorted((a, b) => a - b));
  const property = fc.asyncProperty(cuts, cuts, fc.constantFrom(4326, 32631, 3857), async (xs, ys, epsg) => {
    const desk = await Desk.with({
      "yards.geojson": metric(...xs.slice(1).map((x, i) => [rectangle(xs[i], 100, x, 300), { a: 1 }])),
      "zones.geojson": metric(...ys.slice(1).map((y, i) => [rectangle(100, ys[i], 300, y), { b: 1 }])),
    });
    const { path } = await desk.run(`reproject zones to ${epsg}`);
    const { rows, areas } = await desk.layerFrom(`union yards.geojson with ${path}`);
    expect(sum(areas.filter((_, i) => rows[i].a))).toBeCloseTo(200 * (xs.at(-1) - xs[0]), 0);
    expect(sum(areas.filter((_, i) => rows[i].b))).toBeCloseTo(200 * (ys.at(-1) - ys[0]), 0);
  });
  await fc.assert(property, { seed: 1, numRuns: 6 });
});
