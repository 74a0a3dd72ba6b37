import { expect, test } from "vitest";
import { ask } from "../../testing/ask.ts";
import { Desk } from "../../testing/desk.ts";
import { metric, point } from "../../testing/make-data.ts";
import { files } from "../../testing/valley.ts";

const desk = await Desk.with(await files());
const input = "survey_sites.geojson";

test("a count, and then a selection of what was counted", async () => {
  const { text } = await ask(await Desk.with(await files()), "How many survey sites are above 2000 m? Select them.");
  expect(text).toBe("There are 3 survey sites where elev_m is above 2000. Selected 3 features of survey_sites.");
});

test.each([
  ["Which ward is the largest? Zoom to it.", "The largest of the 2 wards is East, at 2 km². The map shows it now."],
  ["which ward has the most survey sites?", "Of the 2 wards, West has the highest number of survey sites, at 4."],
  ["which ward has the most road?", "Of the 2 wards, East has the highest total length of roads, at 2.5 km."],
  [
    "which survey site has the highest elev_m?",
    "Of the 5 survey sites, Cedar and Elm tie for the highest elev_m, at 2,600 m.",
  ],
  [
    "query the survey sites where owner is city, sorted by elev_m, lowest first, limit 1",
    'Of the 3 survey sites where owner is "city", Ash has the lowest elev_m, at 1,500 m.',
  ],
])("%s", async (question, answer) => {
  expect((await ask(desk, question)).text).toBe(answer);
});

test.each([
  ["descending", ["Cedar", "Elm", "Birch", "Ash", "Fir"]],
  ["ascending", ["Ash", "Birch", "Cedar", "Elm", "Fir"]],
])("%s, equal rows keep their order and empty ones come last", async (order, names) => {
  const { table } = await ask(desk, [{ op: "query", input, by: "elev_m", order }]);
  expect(table!.rows.map(([name]) => name)).toEqual(names);
});

test("a limit keeps all that tie at it", async () => {
  const { table, notes } = await ask(desk, [{ op: "query", input, by: "elev_m", order: "descending", limit: 1 }]);
  expect(table!.rows.map(([name]) => name)).toEqual(["Cedar", "Elm"]);
  expect(notes).toBe("Left out 1 row with no elev_m.");
});

test("50 rows are shown, and all are counted", async () => {
  const posts = Array.from({ length: 70 }, (_, n): Parameters<typeof metric>[0] => [point(n, 0), { n }]);
  const { text, table } = await ask(
    await Desk.with({ "posts.geojson": metric(...posts) }),
    "query the posts where n is above 9",
  );
  expect(text).toBe("There are 60 posts where n is above 9.");
  expect([table!.rows.length, table!.total]).toEqual([50, 60]);
});
