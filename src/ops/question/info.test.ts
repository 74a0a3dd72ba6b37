import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, gridOf, point, rasterFile } from "../../testing/make-data.ts";

test.each([
  [
    "what projection is heights.tif in?",
    "heights is in WGS 84 / UTM zone 32N (EPSG:32632), with coordinates in metres.",
  ],
  [
    "what is the resolution of heights",
    "heights is a raster of 3 by 2 cells, each 25 by 25 metres, with 1 band of Float32.",
  ],
  ["what fields does masts have?", "masts has 2 fields: name (text) and height (real)."],
  ["how many features are in masts?", "masts has 1 point feature."],
])("%s is answered at once, and nothing is written", async (request, answer) => {
  const desk = await Desk.with({
    ...(await rasterFile("heights.tif", { cells: gridOf(3, 2, () => 1), cell: 25, epsg: 32632 })),
    "masts.geojson": geojson([[point(1, 2), { name: "a", height: 1.5 }]]),
  });
  await desk.conversation.submit(request);
  expect(desk.said).toBe(answer);
  expect(desk.paths).toHaveLength(2);
});
