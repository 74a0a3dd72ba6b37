import fc from "fast-check";
import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { metric, point } from "../../testing/make-data.ts";

const sites = (key, codes) => metric(...codes.map((code, index) => [point(index, 0), { [key]: code, n: index + 1 }]));

const joined = async (files, request = "join visits to sites") => (await Desk.with(files)).layerFrom(request);

test.each([
  "join visits.csv to the sites",
  "join the sites to visits.csv",
  "link the sites with visits by the postal code",
  "join visits onto sites on ZCTA = postal",
])("%s matches codes that lost their zeros", async (request) => {
  const { rows, notes } = await joined(
    {
      "sites.geojson": sites("ZCTA", ["00501", "02134", "90210", "04101", null]),
      "visits.csv": "postal,visits\n501,1\n2134,2\n90210,3\n99950,4\n,5",
    },
    request,
  );
  expect(rows.map((row) => [row.ZCTA, row.visits])).toEqual([
    ["00501", 1],
    ["02134", 2],
    ["90210", 3],
    ["04101", null],
    [null, null],
  ]);
  expect(notes).toMatch(/Matched 3 of the 5 rows of sites, on ZCTA = postal/);
  expect(notes).toMatch(/2 rows matched only when leading zeros/);
  expect(notes).toMatch(/1 row of sites had no partner.*"04101".*1 row of visits had no partner: "99950"/);
  expect(notes).toMatch(/1 row of sites had no ZCTA.*1 row of visits had no postal/);
});

test("case and spaces are bridged, an exact key wins, and duplicates multiply nothing", async () => {
  const { rows, notes } = await joined({
    "sites.geojson": sites("place", ["Old  Mill", "1", "01", "Quay", "Quay"]),
    "visits.csv": "place,visits\nOLD MILL,1\n01,2\n1,3\nQuay,4\nQuay,5",
  });
  expect(rows.map((row) => row.visits)).toEqual([1, 3, 2, 4, 4]);
  expect(Object.keys(rows[0])).toEqual(["place", "n", "visits"]);
  expect(notes).toMatch(/1 row matched only when letter case/);
  expect(notes).toMatch(/Left out 1 row of visits whose key another row has too: "Quay"/);
  expect(notes).toMatch(/2 rows of sites share a key/);
});

test.each([
  ["two pairs of fields disagree", "x,y,visits\na,b,10\nb,a,20", "", /Which fields link.*place = x.*place = y/],
  ["only row numbers agree", "row,visits\n1,70\n2,80", "", /Which fields link.*n = row/],
  ["the named keys share nothing", "x,visits\na,70\nb,80", " on n = visits", /No n of sites matches.*on place = x/],
])("where %s, nothing is guessed", async (_, csv, keys, question) => {
  const desk = await Desk.with({ "sites.geojson": sites("place", ["a", "b"]), "visits.csv": csv });
  await desk.try(`join visits to sites${keys}`);
  expect(desk.said).toMatch(question);
  expect(desk.paths).toHaveLength(2);
});

test("every row stays once and in order, with its first partner", async () => {
  const keys = fc.array(fc.constantFrom("a", "b", "c", null), { maxLength: 6 }).map((list) => ["a", ...list]);
  const holds = fc.asyncProperty(keys, keys, async (own, other) => {
    const files = { "sites.geojson": sites("k", own), "visits.geojson": sites("k", other) };
    const { rows } = await joined(files, [{ op: "join", input: "sites.geojson", table: "visits.geojson", key: "k" }]);
    expect(rows.map((row) => [row.k, row.n_2])).toEqual(
      own.map((key) => [key, (key && other.indexOf(key) + 1) || null]),
    );
  });
  await fc.assert(holds, { seed: 1, numRuns: 8 });
});
