import { expect, test } from "vitest";
import { ask } from "../../testing/ask.ts";
import { Desk } from "../../testing/desk.ts";
import { metric, rectangle } from "../../testing/make-data.ts";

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

const jobs = {
  "jobs.csv": [
    "id,crew,lead,cost,budget,distance_km,due,done",
    "1,North Side,north side,5,9,0.4,2020-03-01,2020-03-01T23:30:00-05:00",
    "2,South,Ann,12,9,2,2020-03-31,2020-04-02T08:00:00Z",
    "3,Northgate,Bo,9,9,0.6,2021-03-05,2021-01-01T00:00:00Z",
  ].join("\n"),
  "lots.geojson": metric(
    [rectangle(0, 0, 100, 300), { id: 1, area: 0 }],
    [rectangle(0, 0, 100, 100), { id: 2, area: 9 }],
  ),
};

test.each([
  ["jobs where cost is greater than the budget", [2]],
  ["jobs where crew is the same as lead", [1]],
  ["jobs where done is after due", [2]],
  ["jobs where done is on 1st March 2020", [1]],
  ["jobs where due is in March 2020", [1, 2]],
  ["jobs due after March 5, 2020", [2, 3]],
  ["jobs where due is from April 2020 to 2021", [3]],
  ["jobs where crew contains north and cost is at least 9", [3]],
  ["jobs where (cost < 6 or cost > 10) and distance is under 500 m", [1]],
  ["jobs where cost > 10 or (crew starts with north and not (lead is Bo))", [1, 2]],
  ["jobs where cost is 5 or 12 and crew is South", [2]],
  ["jobs where cost in (5,120,9)", [1, 3]],
  ["jobs where lead in ('Ann','Bo')", [2, 3]],
  ["jobs where crew like 'north%'", [1, 3]],
  ["jobs where crew not like '%gate'", [1, 2]],
  ["jobs due in the 2020s", [1, 2, 3]],
  ["lots larger than 2 hectares", [1]],
  ["lots where area is between 0.5 and 2 ha", [2]],
  ["lots where area is over 5", [2]],
])("keep the %s", async (words, wanted) => {
  expect((await (await Desk.with(jobs)).layerFrom(`keep the ${words}`)).rows.map((row) => row.id)).toEqual(wanted);
});

test.each([
  ["keep samples where level is above 50", "Left out 1 row with no level."],
  ["drop samples where level is above 50", "Kept 1 row with no level."],
])("%s says what became of the empty row", async (request, note) => {
  expect((await (await Desk.with(files)).run(request)).notes).toContain(note);
});

test("text that spells no finite number is not above one", async () => {
  const desk = await Desk.with({ "logs.csv": "id,reading\n1,12\n2,inf\n3,3\n4,lost" });
  const { rows, notes } = await desk.layerFrom([
    { op: "filter", input: "logs.csv", where: { field: "reading", is: ">", value: 5 } },
  ]);
  expect(rows.map((row) => row.id)).toEqual([1]);
  expect(notes).toMatch(/2 values in it could not be read as a number/);
});

test("a field's name may hold the words of a condition", async () => {
  const desk = await Desk.with({ "towns.csv": "id,Share under 18 or over 64,shops and inns\n1,45,1\n2,30,2\n3,30,9" });
  const { rows } = await desk.layerFrom(
    "keep towns where share under 18 or over 64 is above 40 or shops and inns is over 5",
  );
  expect(rows.map((row) => row.id)).toEqual([1, 3]);
});

const homes = {
  "homes.csv": [
    "id,value,garage,sheds,owner,use,girth_cm,Drop (ft),year_built",
    "1,1,yes,0,Ann,flat,50,3,1950",
    "2,250000,no,2,,shop,120,4,1990",
    "3,,,,Bo,barn,90,30,2005",
    "4,3000000,yes,1,Cy,flat,101,1,2020",
  ].join("\n"),
};

test.each([
  ["which homes have a value", [1, 2, 4]],
  ["which homes have an owner", [1, 3, 4]],
  ["which homes have a garage", [1, 4]],
])("%s", async (request, wanted) => {
  const { table } = await ask(await Desk.with(homes), request);
  const id = table!.columns.findIndex(({ name }) => name === "id");
  expect(table!.rows.map((row) => row[id])).toEqual(wanted);
});

test.each([
  ["keep the homes with a shed", [2, 4]],
  ["keep the homes with a shed and a garage", [4]],
  ["keep the homes with more than a shed", [2]],
  ["keep the homes with no garage", [2, 3]],
  ["keep the homes with no sheds", [1, 3]],
  ["keep the homes with missing sheds", [3]],
  ["keep the homes where girth is over 1 m", [2, 4]],
  ['keep the homes where "Drop (ft)" is over 1 m', [2, 3]],
  ["keep the homes where value is over 2m", [4]],
  ["keep the homes where value is between 1 and 3 million", [4]],
  ["keep the homes where value is between 500 and 300k", [2]],
  ["keep the homes where year_built is between 2005 and 1990", [2, 3]],
  ["keep the homes where use is shop and barn", [2, 3]],
  ["keep the homes where use is not shop and barn", [1, 4]],
  ["keep the homes where use does not contain shop and barn", [1, 4]],
  ["keep the homes where use is flat and Cy", [4]],
])("%s", async (request, wanted) => {
  expect((await (await Desk.with(homes)).layerFrom(request)).rows.map((row) => row.id)).toEqual(wanted);
});

test("an age is not compared with a year", async () => {
  const desk = await Desk.with(homes);
  await desk.try("keep the homes where year_built is over 50 years");
  expect(desk.last.kind).not.toBe("plan");
});
