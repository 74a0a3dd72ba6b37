import { expect, test } from "vitest";
import { ask } from "../../testing/ask.ts";
import { Desk } from "../../testing/desk.ts";
import { files } from "../../testing/valley.ts";

test("every dataset is listed with its kind, size and fields", async () => {
  const { text, table } = await ask(await Desk.with(await files()), "What layers do I have, and what is in them?");
  expect(text).toBe(
    "You have 6 datasets: dem (a raster of 6 by 2 cells, 1 band), park (1 polygon), roads (2 lines), streams (1 line), survey_sites (5 points) and wards (2 polygons).",
  );
  expect(table!.rows[0]).toEqual(["dem.tif", "raster, 6 × 2", null, "EPSG:3395", "band 1 (Float32)", null]);
  expect(table!.rows[4]).toEqual([
    "survey_sites.geojson",
    "points",
    5,
    "EPSG:3395",
    "name (text), owner (text), elev_m (integer), visited (date)",
    null,
  ]);
});

test("a filter on the map is told", async () => {
  const desk = await Desk.with(await files());
  await ask(desk, "show only the survey sites where owner is city");
  const { text, table } = await ask(desk, "what layers do I have?");
  expect(text).toContain('Of survey_sites, the map shows only 3 features: where owner is "city".');
  expect(table!.rows.map((row) => row.at(-1))).toEqual([null, null, null, null, 'where owner is "city"', null]);
});
