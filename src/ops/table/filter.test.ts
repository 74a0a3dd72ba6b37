import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";

const files = {
  "samples.csv": [
    'id,kind,level,taken,"odd ""name""; --"',
    "1,Spring,7.5,2020-03-01,x",
    "2,spring ,103.75,2021-01-01,it's",
    "3,Bore,51,2020-12-31,x",
    "4,,,,x",
    "5,Émergence,9,2019-06-01,x",
  ].join("\n"),
};

const ids = async (request) => (await (await Desk.with(files)).layerFrom(request)).rows.map((row) => row.id);

test.each([
  ["keep samples where level is above 50", [2, 3]],
  ["keep samples where kind is spring", [1, 2]],
  ["keep samples where kind is not spring", [3, 4, 5]],
  ["keep samples where kind starts with émer", [5]],
  ["keep samples where kind is empty", [4]],
  ["drop samples where level is above 50", [1, 4, 5]],
  ["keep samples where taken is after 2020", [2]],
  ["keep samples where taken is in 2020 and level < 10", [1]],
  ["keep samples where taken is before 2 March 2020", [1, 5]],
])("%s", async (request, wanted) => expect(await ids(request)).toEqual(wanted));

test("no field name or value changes the query", async () => {
  const where = (value) => [{ op: "filter", input: "samples.csv", where: { field: 'odd "name"; --', is: "=", value } }];
  expect(await ids(where("it's"))).toEqual([2]);
  const desk = await Desk.with(files);
  expect((await desk.run(where("' OR true OR '"))).notes).toMatch(/has no row where/);
});

test("a date that can be read two ways is not guessed", async () => {
  const desk = await Desk.with(files);
  await desk.try("filter samples where taken is after 01/02/2020");
  expect(desk.said).toMatch(/could be 2020-02-01 or 2020-01-02/);
});
