import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";

const places = ({ geometries }) => geometries.map((geometry) => geometry?.coordinates);
const DEGREES = "name;Lat;Lon\nA;52,5;13,4\nB;;\n";

test.each(["make points from wells.csv", "plot wells using Lat and Lon", "turn the wells into points"])(
  "%s",
  async (request) => {
    const made = await (await Desk.with({ "wells.csv": DEGREES })).layerFrom(request);
    expect(places(made)).toEqual([[13.4, 52.5], undefined]);
    expect(made.crs).toBe("EPSG:4326");
    expect(made.notes).toMatch(/1 row with no coordinates/);
  },
);

test("degrees asked for in a projected system are moved there", async () => {
  const desk = await Desk.with({ "wells.csv": "lat,lon\n0,15\n" });
  expect(places(await desk.layerFrom("make points from wells in EPSG:32633"))).toEqual([
    [expect.closeTo(500_000), expect.closeTo(0)],
  ]);
});

test("named columns and a named system need no question", async () => {
  const desk = await Desk.with({ "wells.csv": "p,q\n500000,10\n" });
  const made = await desk.layerFrom("make points from wells using p and q in UTM zone 33N");
  expect([made.crs, places(made)]).toEqual(["EPSG:32633", [[500_000, 10]]]);
  expect(made.notes).toMatch(/15.000° E/);
});

test.each([
  ["easting,northing", []],
  ["p,q", ["p", "q"]],
])("for columns %s, what is not evident is asked for", async (header, columns) => {
  const desk = await Desk.with({ "wells.csv": `${header}\n500000,10\n` });
  await desk.try("make points from wells and buffer them by 5 m");
  for (const column of columns) {
    expect(desk.said).toMatch(/Which column holds/);
    await desk.try(column);
  }
  expect(desk.said).toMatch(/Which coordinate system/);
  const { crs, areas } = await desk.layerFrom("EPSG:32633");
  expect([crs, Math.round(areas[0])]).toEqual(["EPSG:32633", 78]);
});
