import { expect, test } from "vitest";
import { found } from "../../testing/ask.ts";
import { Desk } from "../../testing/desk.ts";
import { geojson, line, metric, point, rectangle } from "../../testing/make-data.ts";

const rowsOf = async (json, request) => (await found(await Desk.with({ "plots.geojson": json }), request)).rows;
const about = (value, digits = 4) => expect.closeTo(value, digits);

test.each([
  ["add the area of each plot in hectares", { area_ha: about(6) }],
  ["add an area column to the plots in square kilometres", { area_km2: about(0.06) }],
  ["how many acres is each plot?", { area_acres: about(14.8263) }],
  ["measure the plots", { area_m2: about(60_000, 1) }],
  ["get the perimeter of each plot in miles", { perimeter_mi: about(0.62137) }],
  ["add x and y to the plots", { x: about(150, 2), y: about(100, 2) }],
])("%s", async (request, row) => expect(await rowsOf(metric(rectangle(0, 0, 300, 200)), request)).toEqual([row]));

test.each([4326, 3857, 32632, 3035])("the area is the same in EPSG:%d", async (epsg) => {
  // At 60 degrees north, a degree is 55,800 m east and 111,412 m north.
  const request = `reproject plots to ${epsg} and add the area in ha`;
  expect(await rowsOf(geojson([rectangle(10, 59.995, 10.01, 60.005)]), request)).toEqual([
    { area_ha: about(62.168, 2) },
  ]);
});

test("grid measures are the plan's own figures, in a field that says so", async () => {
  const json = geojson([line([500_000, 0], [500_000, 1000]), null], 32633);
  expect(await rowsOf(json, "add the grid length to the plots")).toEqual([
    { grid_length_m: 1000 },
    { grid_length_m: null },
  ]);
  expect((await rowsOf(json, "calculate lengths for plots"))[0]).toEqual({ length_m: about(1000 / 0.9996) });
});

test("longitude and latitude are in WGS 84, whatever the layer is in", async () => {
  expect(await rowsOf(geojson([point(500_000, 0)], 32633), "add lat and long columns to plots")).toEqual([
    { longitude: about(15), latitude: about(0) },
  ]);
});

test.each([
  [{ what: "area" }, /lines, which have no area/],
  [{ what: "length", unit: "ha" }, /not a unit of length/],
  [{ grid: true }, /no grid to measure on/],
])("%j is refused for lines in degrees", async (args, reason) => {
  const desk = await Desk.with({ "ways.geojson": geojson([line([0, 0], [1, 1])]) });
  await desk.try([{ op: "measure", input: "ways.geojson", ...args }]);
  expect(desk.said).toMatch(reason);
});

test("an edge that may be meant to cross the antimeridian is pointed out", async () => {
  const desk = await Desk.with({ "seas.geojson": geojson([rectangle(-179, 0, 179, 1), rectangle(-180, 0, 180, 1)]) });
  expect((await desk.run("measure the seas")).notes).toMatch(/^1 feature has an edge across more than half/);
});
