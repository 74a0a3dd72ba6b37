import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";

const files = { "flats.csv": "rooms,rent,floor\n1,300,2\n2,100,2\n5,200,2\n3,,2" };

test.each([
  // Rooms scale to 0, 1/4 and 1; rents, turned round, to 0, 1 and 1/2.
  ["make an index for flats from rooms 3 and rent -1", [0, 0.4375, 0.875, null]],
  ["score flats by 75% rooms and 25% low rent", [0, 0.4375, 0.875, null]],
  ["score flats by rooms and floor", [0.25, 0.375, 0.75, 0.5]],
  ["score flats by rent (lower is better) using z-scores", [-Math.sqrt(1.5), Math.sqrt(1.5), 0, null]],
])("%s", async (request, wanted) => {
  const { rows, notes } = await (await Desk.with(files)).layerFrom(request);
  expect(rows.map((row) => row.index)).toEqual(wanted.map((value) => value && expect.closeTo(value, 12)));
  expect(notes).toMatch(wanted.includes(null) ? /empty in 1 row/ : /floor is the same in every row/);
});
