import { expect, test } from "vitest";
import { ask } from "../../testing/ask.ts";
import { Desk } from "../../testing/desk.ts";
import { files } from "../../testing/valley.ts";

const desk = await Desk.with(await files());

test("numbers have interpolated quartiles, and empty rows are counted apart", async () => {
  const { text, table } = await ask(desk, "describe elev_m of the survey sites");
  expect(text).toBe(
    "In the survey sites, elev_m runs from 1,500 m to 2,600 m. The mean is 2,200 m and the median 2,350 m, and the middle half lies between 1,950 m and 2,600 m. It has 4 values, and is empty in 1 row.",
  );
  const deviation = Math.sqrt((700 ** 2 + 100 ** 2 + 2 * 400 ** 2) / 3);
  expect(table!.rows).toEqual([[4, 1, 1500, 1950, 2350, 2600, 2600, 2200, expect.closeTo(deviation, 6)]]);
});

test.each([
  ["visited of the survey sites", "runs from 2020-03-01 to 2023-01-20. The median is 2021-06-15"],
  ["owner of the survey sites", "owner has 3 different values in the survey sites: city (3), farm (1), trust (1)."],
  ["the length of the roads", "runs from 500 m to 3 km. The mean is 1.75 km"],
])("describe %s", async (what, answer) => {
  expect((await ask(desk, `describe ${what}`)).text).toContain(answer);
});
