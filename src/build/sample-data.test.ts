import { expect, test } from "vitest";
import { sampleFiles } from "./sample-data.ts";

const files = sampleFiles();
const features = (name) => JSON.parse(files.get(`sample/${name}`)).features;

test("the boroughs are London's 33, by name, in longitude and latitude", () => {
  const boroughs = features("boroughs.geojson");
  expect(boroughs).toHaveLength(33);
  const [longitude, latitude] = boroughs.find((f) => f.properties.name === "Camden").geometry.coordinates[0][0];
  expect(longitude).toBeCloseTo(-0.15, 0);
  expect(latitude).toBeCloseTo(51.55, 1);
});

test("each stretch of the tube names its line", () => {
  const lines = features("tube_lines.geojson").map((f) => f.properties.line);
  expect(lines).toContain("Victoria");
  expect(lines).not.toContain(undefined);
});

test("the credits give each file's source and licence", () => {
  expect(files.get("sample/CREDITS.txt")).toMatch(
    /boroughs.*Crown copyright.*Government.*tube_lines.*OpenStreetMap.*ODbL/s,
  );
});
