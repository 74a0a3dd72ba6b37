import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, point } from "../../testing/make-data.ts";

const masts = (...sizes) => Desk.with({ "masts.geojson": geojson(sizes.map((reach) => [point(10, 65), { reach }])) });

test("each feature has its own size, and one without a size is said", async () => {
  const { lengths, rows, notes } = await (
    await masts(100, null, 1000, 0)
  ).layerFrom("buffer masts by the reach field in feet");
  const round = (metres) => expect.closeTo(128 * metres * Math.sin(Math.PI / 64), 1);
  expect(rows.map(({ reach }) => reach)).toEqual([100, null, 1000]);
  expect(lengths).toEqual([round(30.48), 0, round(304.8)]);
  expect(notes).toMatch(/1 feature has no reach.*Left out 1 feature/);
});

test("the unit is asked for, and a size past the limit is refused", async () => {
  const desk = await masts(9000);
  await desk.try("buffer masts by reach");
  expect(desk.said).toMatch(/Which unit/);
  await desk.try("km");
  expect(desk.said).toMatch(/9,000 km is past the limit/);
});
