import { expect, test } from "vitest";
import { ask } from "../../testing/ask.ts";
import { Desk } from "../../testing/desk.ts";
import { files } from "../../testing/valley.ts";

const desk = await Desk.with(await files());
const query = (sql: string) => [{ op: "query", input: "survey_sites.geojson", where: { sql } }];

test.each([
  ["elev_m * 2 > 5000", ["Cedar", "Elm"]],
  ["WHERE year(visited) >= 2021", ["Birch", "Cedar"]],
  ["extract(year from visited) = 2020", ["Ash"]],
  ["\"OWNER\" IN ('farm', 'trust') AND elev_m IS NULL", ["Fir"]],
  ["NOT (elev_m > 2000)", ["Ash"]],
  ["owner = 'CITY'", []],
  ["name = 'a; select ''b'' --' OR name LIKE 'E_m'", ["Elm"]],
])("%s", async (sql, names) => {
  expect((await ask(desk, query(sql))).table!.rows.map(([name]) => name)).toEqual(names);
});

test("a typed clause is taken as SQL where it computes, and sizes are in metres", async () => {
  expect((await ask(desk, "how many survey sites where length(name) = 3?")).text).toBe(
    "There are 3 survey sites where length(name) = 3.",
  );
  expect((await ask(desk, "query the wards where sql $area > 1500000")).text).toBe(
    "There is 1 ward where $area > 1500000: East.",
  );
});

test.each([
  ["elev_m > 1; DROP TABLE layer_1", 'one SQL expression, with no ";"'],
  ["elev_m > 1 -- and more", 'one SQL expression, with no "--"'],
  ["elev_m > 1) OR (true", "closes a bracket"],
  ["name = 'Ash", "quote in the clause is not closed"],
  ["elev_m > (SELECT min(elev_m) FROM layer_1)", "cannot hold a query"],
  ["name IN (SELECT name FROM 'wards.geojson')", "cannot hold a query"],
  ["name IN (FROM read_text('wards.geojson'))", "cannot hold a query"],
  ["name = read_text('wards.geojson')", "The SQL condition cannot be used."],
  ["elev_m > avg(elev_m)", "Aggregate functions are not allowed in a condition."],
  ["elev_m + 1", "not true or false"],
  ["elevm > 1", 'no field "elevm". The nearest: elev_m'],
])("%s is refused", async (sql, why) => {
  const before = desk.paths;
  await desk.try(query(sql));
  expect(desk.said).toContain(why);
  expect(desk.paths).toEqual(before);
});

test("a wrong name in a typed clause lists the nearest", async () => {
  await desk.try("query the survey sites where upper(onwer) = 'CITY'");
  expect(desk.said).toContain('no field "onwer". The nearest: owner');
});
