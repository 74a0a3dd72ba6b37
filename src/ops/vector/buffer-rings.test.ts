import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { metric, point } from "../../testing/make-data.ts";

const MASTS = metric([point(0, 0), { id: "a" }], [point(0, 0), { id: "b" }]);
/** In squares of the radius: the area of the 64-sided polygon that stands for a circle is so many times that. */
const squares = (areas) => areas.map((area) => Math.round(area / (32 * Math.sin(Math.PI / 32)) / 100));

test("each ring lies between two distances, in rising order", async () => {
  const desk = await Desk.with({ "masts.geojson": MASTS });
  const { areas, rows } = await desk.layerFrom("make 0.3 km, 100 and 200 m rings around the masts");
  expect(squares(areas)).toEqual([100, 300, 500, 100, 300, 500]);
  expect(rows[4]).toEqual({ id: "b", from_m: 100, to_m: 200 });
});

test("dissolved rings count their overlap once", async () => {
  const desk = await Desk.with({ "masts.geojson": MASTS });
  const { areas, rows } = await desk.layerFrom("buffer masts by 500 and 1,000 m, dissolved");
  expect(squares(areas)).toEqual([2500, 7500]);
  expect(rows).toEqual([
    { from_m: 0, to_m: 500 },
    { from_m: 500, to_m: 1000 },
  ]);
});
