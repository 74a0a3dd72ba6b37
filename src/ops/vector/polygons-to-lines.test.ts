import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { metric, rectangle } from "../../testing/make-data.ts";

test("outlines and holes become lines, and come back as the same polygon", async () => {
  const holed = {
    type: "Polygon",
    coordinates: [...rectangle(0, 0, 40, 40).coordinates, ...rectangle(5, 5, 15, 15).coordinates],
  };
  const desk = await Desk.with({ "yards.geojson": metric([holed, { name: "Mill" }], [null, { name: "Lost" }]) });
  const rows = [{ name: "Mill" }, { name: "Lost" }];
  expect(await desk.layerFrom("turn the yards into lines")).toMatchObject({
    rows,
    areas: [0, 0],
    lengths: [expect.closeTo(200, 3), 0],
  });
  expect(await desk.layerFrom("convert that to polygons")).toMatchObject({ rows, areas: [expect.closeTo(1500, 2), 0] });
});
