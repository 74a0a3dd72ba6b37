import fc from "fast-check";
import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { metric, polygon, rectangle, sum } from "../../testing/make-data.ts";

test("covered features go, cut ones shrink, and the rest stay", async () => {
  const yards = metric(
    [rectangle(0, 0, 10, 10), { id: 1 }],
    [rectangle(0, 10, 10, 30), { id: 2 }],
    [rectangle(50, 0, 60, 10), { id: 3 }],
    [null, { id: 4 }],
  );
  const desk = await Desk.with({ "yards.geojson": yards, "pond.geojson": metric(rectangle(-5, -5, 20, 15)) });
  const { rows, areas } = await desk.layerFrom("remove the pond from the yards");
  expect(rows).toEqual([{ id: 2 }, { id: 3 }, { id: 4 }]);
  expect(areas.map(Math.round)).toEqual([150, 100, 0]);
});

test("clip and erase together keep the area, whatever system the mask is in", async () => {
  const corner = fc.tuple(fc.integer({ min: 0, max: 900 }), fc.integer({ min: 0, max: 900 }));
  const shapes = fc.array(fc.uniqueArray(corner, { minLength: 4, maxLength: 6, selector: String }), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.asyncProperty(shapes, shapes, fc.constantFrom(4326, 32631, 3857), async (yards, masks, epsg) => {
    const layer = (rings) => metric(...rings.map((ring) => polygon(...ring)));
    const desk = await Desk.with({ "yards.geojson": layer(yards), "pond.geojson": layer(masks) });
    const { path } = await desk.run(`reproject pond to ${epsg}`);
    const area = async (request) => sum((await desk.layerFrom(request)).areas);
    const parts = (await area(`clip yards.geojson to ${path}`)) + (await area(`erase ${path} from yards.geojson`));
    expect(parts).toBeCloseTo(await area("clip yards.geojson to -1000 -1000 2000 2000"), 0);
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});
