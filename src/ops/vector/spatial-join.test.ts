import { expect, test } from "vitest";
import { found } from "../../testing/ask.ts";
import { Desk } from "../../testing/desk.ts";
import { geojson, line, metric, point, rectangle } from "../../testing/make-data.ts";

const zones = metric([rectangle(0, 0, 100, 100), { zone: "west" }], [rectangle(100, 0, 200, 100), { zone: "east" }]);

test("each point comes once, with several matches or none", async () => {
  const wells = metric(point(150, 50, 7), point(100, 50, 7), point(300, 0, 7), null);
  const desk = await Desk.with({ "wells.geojson": wells, "zones.geojson": zones });
  const { rows, geometries, notes } = await found(desk, "which zone is each well in?");
  expect(rows.map(({ zone }) => zone)).toEqual(["east", "west", null, null]);
  expect(geometries[0]).toEqual(point(150, 50, 7));
  expect(notes).toMatch(/Matched 2 of the 4.*2 had no match.*1 matched several/);
});

test.each([3395, 4326, 32631])("the largest overlap wins and a touch is no match, in EPSG:%i", async (epsg) => {
  const yards = metric(rectangle(90, 0, 120, 10), rectangle(200, 0, 220, 10), line([50, 5], [110, 5]));
  const desk = await Desk.with({ "yards.geojson": yards, "zones.geojson": zones });
  const { rows } = await desk.layerFrom([
    { op: "reproject", input: "zones.geojson", crs: `EPSG:${epsg}` },
    { op: "spatial_join", input: "yards.geojson", other: "$step1" },
  ]);
  expect(rows.map(({ zone }) => zone)).toEqual(["east", null, "west"]);
});

test("overlap is measured on the ground, not in degrees", async () => {
  const desk = await Desk.with({
    "strips.geojson": geojson([rectangle(0, 40, 1, 80)]),
    "zones.geojson": geojson([
      [rectangle(0, 58, 1, 80), { zone: "north" }],
      [rectangle(0, 40, 1, 58), { zone: "south" }],
    ]),
  });
  const { rows } = await desk.layerFrom("give the strips the attributes of the zones they fall in");
  expect(rows).toEqual([{ zone: "south" }]);
});

test("polygons that take from points come with a caution", async () => {
  const desk = await Desk.with({ "wells.geojson": metric(point(150, 50)), "zones.geojson": zones });
  const { card } = await desk.run("join the zones to the wells by location");
  expect(card.state.checked.cautions.join()).toMatch(/one point only.*name wells.geojson first/);
});
