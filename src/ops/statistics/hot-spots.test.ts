import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, gridOf, metric, point, rectangle, sum } from "../../testing/make-data.ts";
import { twoSidedP } from "../shared/getis-ord.ts";

/** Six by six squares of 100 m, with 1 in a block of nine in the corner and 0 elsewhere. */
const board = gridOf(6, 6, (x, y) => [
  rectangle(100 * x, 100 * y, 100 * x + 100, 100 * y + 100),
  { risk: Number(x < 3 && y < 3) },
]).flat();

test.each([
  [0, 1],
  [1.959964, 0.05],
  [-2.575829, 0.01],
  [3.290527, 0.001],
  [6.10941, 1e-9],
])("z = %f has p = %f", (z, p) => expect(twoSidedP(z) / p).toBeCloseTo(1, 4));

test.each([3395, 4326, 32631])("Gi* follows its formula in EPSG:%i", async (epsg) => {
  const desk = await Desk.with({ "wards.geojson": metric(...board, [rectangle(600, 0, 700, 100), { risk: null }]) });
  const { rows, notes } = await desk.layerFrom(`reproject wards to ${epsg} and find hot spots of risk in that`);
  // The block's middle has all nine ones around it: (9 - 9/4) / (sqrt(3)/4 * sqrt(9 * 27 / 35)) = sqrt(35).
  expect(rows[7]).toMatchObject({ neighbours: 8, gi_z: expect.closeTo(Math.sqrt(35), 9), gi_class: "hot 99%" });
  // Nine zeros give a third of that, below the mean.
  expect(rows[28]).toMatchObject({ gi_z: expect.closeTo(-Math.sqrt(35) / 3, 9), gi_class: "cold 95%" });
  expect(rows[36]).toEqual({ risk: null, neighbours: null, gi_z: null, gi_p: null, gi_class: null });
  expect(notes).toMatch(/share an edge or a corner.*1 feature without geometry or without risk/);
});

test("a distance makes neighbours of the centres within it", async () => {
  const desk = await Desk.with({ "wards.geojson": metric(...board) });
  const { rows } = await desk.layerFrom("run Getis-Ord on the wards using risk, with neighbours within 100 m");
  const z = (5 - 5 / 4) / ((Math.sqrt(3) / 4) * Math.sqrt((5 * 31) / 35));
  expect(rows[7]).toMatchObject({ neighbours: 4, gi_z: expect.closeTo(z, 9) });
});

test("polygons are neighbours across the antimeridian, and an island gets no score", async () => {
  const wards = [178, 179, -180, -179, 100].map((x, risk) => [rectangle(x, 0, x + 1, 1), { risk }]);
  const { rows, notes } = await (
    await Desk.with({ "wards.geojson": geojson(wards) })
  ).layerFrom("hot spots of risk in wards");
  expect(rows.map(({ neighbours }) => neighbours)).toEqual([1, 2, 2, 1, 0]);
  expect(rows[4].gi_z).toBeNull();
  expect(notes).toMatch(/no score for 1 feature.*only 5 features/);
});

test("points are counted or summed in squares, and empty squares take part", async () => {
  const places = [[0, 0], [550, 0], [0, 550], [550, 550], ...Array.from({ length: 20 }, () => [130, 130])];
  const desk = await Desk.with({ "falls.geojson": metric(...places.map((at) => [point(...at), { cost: 2.5 }])) });
  const counts = await desk.layerFrom("find hot spots of falls.geojson with 100 m cells");
  expect([counts.rows.length, sum(counts.rows.map(({ count }) => count))]).toEqual([36, 24]);
  // The cell with 20 has a corner's point beside it.
  const z = (21 - 6) / (Math.sqrt(404 / 36 - (24 / 36) ** 2) * Math.sqrt((9 * 27) / 35));
  expect(counts.rows.find(({ count }) => count === 20).gi_z).toBeCloseTo(z, 9);
  const sums = await desk.layerFrom("find hot spots of cost in falls.geojson with 100 m cells");
  expect(sum(sums.rows.map((row) => row.sum_cost))).toBe(60);
});

test("a field that does not vary is refused", async () => {
  const desk = await Desk.with({ "wards.geojson": metric(...board.map(([shape]) => [shape, { risk: 0.1 }])) });
  await desk.try("find hot spots of risk in the wards");
  expect(desk.said).toMatch(/the same all over/);
});
