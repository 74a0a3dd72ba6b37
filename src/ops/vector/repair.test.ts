import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { line, metric, polygon, rectangle } from "../../testing/make-data.ts";

const BOW_TIE = polygon([0, 0], [20, 20], [20, 0], [0, 20]);

test("both lobes of a bow tie are kept, and valid features are left as they are", async () => {
  const desk = await Desk.with({
    "yards.geojson": metric(BOW_TIE, rectangle(0, 0, 5, 5), polygon([0, 0], [1, 1], [2, 2]), null),
  });
  const { areas, notes } = await desk.layerFrom("repair the yards");
  expect(areas).toEqual([expect.closeTo(200, 2), expect.closeTo(25, 2), 0, 0]);
  expect(notes).toMatch(/Repaired 2 geometries.*1 feature had no extent/);
  await desk.run("check the validity of yards_repaired");
  expect(desk.said).toMatch(/no invalid geometry among its 4 features/);
});

test("a line of one point loses its geometry", async () => {
  const desk = await Desk.with({ "ways.geojson": metric(line([1, 1]), line([0, 0], [3, 4])) });
  const { lengths, notes } = await desk.layerFrom("fix the geometries in ways");
  expect(lengths).toEqual([0, expect.closeTo(5, 3)]);
  expect(notes).toMatch(/1 with too few points/);
});
