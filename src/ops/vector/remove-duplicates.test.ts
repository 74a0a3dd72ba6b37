import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { line, metric } from "../../testing/make-data.ts";

const WAYS = metric(
  [line([0, 0], [5, 5]), { code: "a", n: 1 }],
  [line([5, 5], [0, 0]), { code: "a", n: 1 }],
  [line([0, 0], [5, 5]), { code: null, n: 2 }],
  [line([0, 0], [5, 6]), { code: "a", n: 1 }],
  [null, { code: null, n: 3 }],
  [null, { code: "b", n: 4 }],
);

test.each([
  [
    "remove duplicates from the ways",
    [1, 2, 1, 3, 4],
    /Removed 1 duplicate.*Kept 1 feature with the geometry of an earlier/,
  ],
  ["dedupe ways by geometry", [1, 1, 3, 4], /Kept 2 rows with no geometry/],
  ["dedupe ways by attributes", [1, 2, 3, 4], /Removed 2/],
  ["delete duplicate features in ways based on code", [1, 2, 3, 4], /Kept 2 rows with no code/],
  ["remove duplicate ways by code and n", [1, 2, 3, 4], /Removed 2.*Kept 2 rows with no code or n/],
])("%s", async (request, kept, note) => {
  const { rows, notes } = await (await Desk.with({ "ways.geojson": WAYS })).layerFrom(request);
  expect(rows.map(({ n }) => n)).toEqual(kept);
  expect(notes).toMatch(note);
});

test("a table's rows are compared cell by cell", async () => {
  const desk = await Desk.with({ "fees.csv": 'a,b\n"p,q",r\np,"q,r"\n"p,q",r\n' });
  expect((await desk.layerFrom("drop duplicate rows from fees")).rows).toEqual([
    { a: "p,q", b: "r" },
    { a: "p", b: "q,r" },
  ]);
});

test("rows are alike only if all the named fields are", async () => {
  const desk = await Desk.with({ "fees.csv": "town,year,fee\nx,1,5\nx,2,6\nx,1,7\n" });
  expect((await desk.layerFrom("dedupe fees by town and year")).rows.map(({ fee }) => fee)).toEqual([5, 6]);
});
