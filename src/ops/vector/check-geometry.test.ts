import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { metric, polygon, rectangle } from "../../testing/make-data.ts";

test("it tells counts, reasons and places, and writes nothing", async () => {
  const astray = {
    type: "Polygon",
    coordinates: [...rectangle(0, 0, 5, 5).coordinates, ...rectangle(7, 8, 9, 9).coordinates],
  };
  const desk = await Desk.with({
    "yards.geojson": metric(rectangle(0, 0, 1, 1), polygon([0, 0], [20, 20], [20, 0], [0, 20]), astray, null),
  });
  await desk.run("are the yards valid?");
  expect(desk.said).toContain(
    "2 invalid geometries among 4 features: 1 with outlines that cross and 1 with a hole outside",
  );
  expect(desk.said).toContain(
    "row 2 has outlines that cross at (10, 10); row 3 has a hole outside its polygon at (7, 8)",
  );
  expect(desk.said).toContain("1 feature has no geometry");
  expect(desk.paths).toEqual(["yards.geojson"]);
});
