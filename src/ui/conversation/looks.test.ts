import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { line, metric, point } from "../../testing/make-data.ts";
import { looksOf, sayLooks } from "./looks.ts";

async function looksFor(request) {
  const desk = await Desk.with({
    "wells.geojson": metric([point(0, 0), { depth: 10 }], [point(9, 0), { depth: 50 }]),
    "streams.geojson": metric(line([0, -5], [0, 5])),
  });
  return looksOf((await desk.run(request)).card.state.checked.steps);
}

test("each look names the user's layer and its filter, and selecting is no look", async () => {
  const looks = await looksFor("How many wells have a depth over 40? Select them.");
  expect(sayLooks(looks)).toBe("Looked at the data 2 times");
  expect(looks).toHaveLength(3);
  for (const { layers } of looks)
    expect(layers).toEqual([{ name: "wells.geojson", filter: expect.stringMatching(/^where depth[^;]* 40$/) }]);
  expect(looks[1].sentence).toContain("the filtered wells.geojson");
});

test("what was made from a layer is not passed off as the layer", async () => {
  const looks = await looksFor([
    { op: "buffer", input: "streams.geojson", distance: "5 m" },
    { op: "total", input: "$step1", statistics: [{ stat: "sum", field: "$area" }] },
  ]);
  expect(looks[1].layers).toEqual([{ name: "streams.geojson, after step 1" }]);
});

test("a change of the view alone claims no look", async () => {
  expect(sayLooks(await looksFor("zoom to the wells"))).toBe("Changed only the view");
});
