import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { metric, point } from "../../testing/make-data.ts";
import { readCoordinate } from "../args/coordinate.ts";

const files = { "wells.geojson": metric([point(0, 0), {}]) };

test.each([
  ["48.2, 16.37", 48.2, 16.37],
  ["48.2,16.37", 48.2, 16.37],
  ["(-0.5 -0.2)", -0.5, -0.2],
  ["48,2 16,37", 48.2, 16.37],
  ["16.37E 48.2N", 48.2, 16.37],
  ["S33.9 W70.6", -33.9, -70.6],
  ["33.9° south, 151.2° east", -33.9, 151.2],
  ["lon 16.37, lat 48.2", 48.2, 16.37],
  [`48°12'36"N 16°22'30"E`, 48.21, 16.375],
  ["48°12′36″S, 16°22.5′W", -48.21, -16.375],
  ["N 48 12 36 E 16 22 30", 48.21, 16.375],
  ["-0°30', 0°15'", -0.5, 0.25],
])("go to %s", async (words, latitude, longitude) => {
  const desk = await Desk.with(files);
  await desk.run(`go to ${words}`);
  expect(desk.project.framed).toEqual(
    [longitude, latitude, longitude, latitude].map((side) => expect.closeTo(side, 9)),
  );
});

test.each(["48.2", "48.2, 16.37, 5", "48,2,16", "48N 16N", "-48S 16E", "48°75'N 16°E", "48 12 16 22", "120.5, 48.2"])(
  "%s is not guessed at",
  (words) => expect(() => readCoordinate(words)).toThrow(/Give (a|the) latitude/),
);

test("the answer says how a bare pair was read", async () => {
  const desk = await Desk.with(files);
  await desk.run("go to -33.9, 18.4");
  expect(desk.said).toContain("latitude 33.9° S, longitude 18.4° E");
  await desk.try("go to 120.5, 48.2");
  expect(desk.said).toContain("latitude first");
});

test("a name that fits no dataset is not taken for a bad coordinate", async () => {
  const desk = await Desk.with(files);
  await desk.try("zoom to the quarries");
  expect(desk.said).not.toContain("coordinate");
});
