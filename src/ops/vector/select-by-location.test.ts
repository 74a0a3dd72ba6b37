import { expect, test } from "vitest";
import { found } from "../../testing/ask.ts";
import { Desk } from "../../testing/desk.ts";
import { geojson, line, metric, point, rectangle } from "../../testing/make-data.ts";

const files = {
  "zones.geojson": metric([rectangle(0, 0, 100, 100), { id: "west" }], [rectangle(100, 0, 200, 100), { id: "east" }]),
  "yards.geojson": metric(
    [rectangle(0, 0, 20, 20), { id: "corner" }],
    [rectangle(90, 40, 110, 60), { id: "astride" }],
    [rectangle(190, 40, 210, 60), { id: "partly" }],
    [rectangle(200, 80, 220, 100), { id: "touching" }],
    [rectangle(230, 0, 240, 10), { id: "30 m" }],
    [rectangle(260, 0, 270, 10), { id: "60 m" }],
    [null, { id: "nowhere" }],
  ),
};

async function picked(request, given = files) {
  const { rows, notes } = await found(await Desk.with(given), request);
  return { ids: rows.map(({ id }) => id).join(), notes };
}

test.each([
  ["select the yards within the zones", "corner,astride", /1 feature of yards only partly inside/],
  ["which yards intersect the zones?", "corner,astride,partly,touching", /Kept 1 feature of yards that only touched/],
  ["which of the yards are not in any zone", "30 m,60 m", /1 feature without geometry/],
  ["yards that are not within the zones", "30 m,60 m", /1 feature of yards only partly outside/],
  ["yards within 50 m of the zones but not in the zones", "30 m", /Kept 1 of the 5/],
  ["which zones have yards in them", "west,east", /Kept 2/],
  ["which zones have no yards in them", "", /nothing wholly outside/],
  ["drop the yards that touch the zones", "30 m,60 m", /Kept 2 of the 7/],
  ["which zones contain a yard", "west", /only part of a feature/],
  ["yards no more than 100 feet from the zones", "corner,astride,partly,touching,30 m", /Kept 5/],
  ["find the yards that are not within 50 m of a zone", "60 m", /Kept 1/],
  ["exclude yards within 29 m of the zones", "30 m,60 m", /Kept 2/],
  ["which yards have no zones within 1 km?", "", /nothing more than 1 km from zones/],
  ["which yards are within 25 m of the yards", "partly,touching,30 m,60 m", /Kept 4/],
])("%s", async (request, ids, note) => {
  const result = await picked(request);
  expect(result.ids).toBe(ids);
  expect(result.notes).toMatch(note);
});

test.each([4326, 32631, 3857])("what is inside does not change with the zones in EPSG:%i", async (epsg) => {
  const desk = await Desk.with(files);
  const { path } = await desk.run(`reproject zones to ${epsg}`);
  const { rows } = await found(desk, `select yards.geojson inside ${path}`);
  expect(rows).toEqual([{ id: "corner" }, { id: "astride" }]);
});

test("distances in Web Mercator are those on the ground", async () => {
  // At 60° north the map doubles lengths, so these are 90 m and 110 m from the line.
  const y = 8_399_738;
  const wells = geojson(
    [
      [point(180, y), { id: "a" }],
      [point(220, y), { id: "b" }],
    ],
    3857,
  );
  const given = { "wells.geojson": wells, "pipes.geojson": geojson([line([0, 59], [0, 61])]) };
  expect((await picked("wells within 100 m of the pipes", given)).ids).toBe("a");
});

test("a feature with a part far away is not contained", async () => {
  const flock = {
    type: "MultiPoint",
    coordinates: [
      [0.0001, 0.0001],
      [20, 20],
    ],
  };
  expect((await picked("which zones contain a flock", { ...files, "flocks.geojson": geojson([flock]) })).ids).toBe("");
});

test("near without a distance is asked about, and never guessed", async () => {
  const desk = await Desk.with(files);
  await desk.try("which yards are close to the zones");
  expect(desk.said).toMatch(/How far/);
});

test("an edge that is crossed by rounding alone is forgiven, and that is said", async () => {
  const yards = metric([rectangle(-0.0005, 0, 9, 9), { id: "a" }], [rectangle(-0.01, 0, 9, 9), { id: "b" }]);
  const { ids, notes } = await picked("yards inside the zones", { ...files, "yards.geojson": yards });
  expect(ids).toBe("a");
  expect(notes).toMatch(/1 feature where an edge is crossed by under 1 mm/);
});

test("a total of sizes warns that the features were picked whole", async () => {
  const desk = await Desk.with({
    "lots.geojson": metric([rectangle(0, 0, 100, 1000), { id: 1 }]),
    "ponds.geojson": metric([rectangle(0, 0, 10, 10), { id: 1 }]),
  });
  const cautions = async (request) => (await desk.run(request)).card.state.checked.cautions.join();
  expect(await cautions("the total area of the lots that are within 50 m of ponds")).toMatch(/adds up whole features/);
  expect(await cautions("how many hectares of lots are within 50 m of ponds")).toBe("");
  expect(await cautions("how many lots are within 50 m of ponds")).toBe("");
});

test("a feature that is found beside itself is told of", async () => {
  const { ids, notes } = await picked('keep the zones where id is "west", then find the zones that touch that');
  expect(ids).toBe("west,east");
  expect(notes).toMatch(/includes the 1 feature that .* itself comes from/);
  expect((await picked("which yards intersect the zones?")).notes).not.toContain("itself");
});
