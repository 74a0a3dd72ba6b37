import { describe, expect, test } from "vitest";
import { toFids } from "../../engine/fids.ts";
import { Desk } from "../../testing/desk.ts";
import { geojson, line, metric, point, rectangle, vectorFile } from "../../testing/make-data.ts";

const wells = [10, 50, 70, 20].map((depth, index) => [point(1000 * index, 0), { name: "ABCD"[index], depth }]);
const files = {
  "wells.geojson": metric(...wells),
  "streams.geojson": metric(
    [line([1900, -500], [1900, 500]), { name: "Ash" }],
    [line([3100, -500], [3100, 500]), { name: "Elm" }],
  ),
};

async function ask(...requests) {
  const desk = await Desk.with(files);
  for (const request of requests) await desk.run(request);
  return desk;
}
const selected = ({ project }) => [...(project.selection?.fids ?? [])];
const names = async (desk, request) => (await desk.layerFrom(request)).rows.map((row) => row.name);

describe("selecting", () => {
  test.each([
    [["select the wells where depth is over 40"], [2, 3]],
    [["How many wells have a depth over 40? Select them."], [2, 3]],
    [
      ["how many wells have a depth over 40?", "select them"],
      [2, 3],
    ],
    [
      ["which wells are within 200 m of the streams?", "select those"],
      [3, 4],
    ],
    [["select the wells within 200 m of the streams where depth is under 40"], [4]],
    [["select the 2 wells with the lowest depth"], [1, 4]],
    [["select all the wells", "clear the selection"], []],
    [["select all the wells", "select the wells where depth is over 500"], []],
  ])("%j needs no consent and writes nothing", async (requests, fids) => {
    const desk = await Desk.with(files);
    for (const request of requests) await desk.conversation.submit(request);
    expect(desk.last.state?.status, desk.said).toBe("done");
    expect(selected(desk)).toEqual(fids);
    expect(desk.paths).toEqual(Object.keys(files).toSorted());
  });

  test("the ids are those of the file, however it numbers its rows", async () => {
    const json = metric([point(0, 0), { fid: 7, depth: 1 }], [point(5, 0), { fid: 90, depth: 2 }]);
    const desk = await Desk.with(await vectorFile("wells.gpkg", json));
    await desk.run("select the wells where depth is 2");
    expect(selected(desk)).toEqual([90]);
  });

  test("fused features are not taken for the first of their group", async () => {
    const desk = await Desk.with(files);
    await desk.try([
      { op: "dissolve", input: "wells.geojson" },
      { op: "select", input: "$step1" },
    ]);
    expect(desk.said).toMatch(/not made of the features of one layer/);
  });

  test("a selection does not outlive a change of its file", async () => {
    const desk = await ask("select the wells where depth is over 40");
    await desk.folder.write("wells.geojson", new Blob([metric(...wells.toReversed(), wells[0])]));
    await desk.try("buffer the selected ones by 5 m");
    expect(desk.said).toMatch(/Nothing is selected/);
  });
});

describe("using the selection", () => {
  test.each(["the selected ones", "the selection", "the selected wells", "these", "them"])(
    "buffer %s",
    async (words) => {
      const desk = await ask("select the wells where depth is over 40");
      expect(await names(desk, `buffer ${words} by 5 m`)).toEqual(["B", "C"]);
    },
  );

  test("within one request it is the new selection, not the old", async () => {
    const desk = await ask("select all the wells");
    expect(await names(desk, "select the wells where depth is 10 and buffer the selected ones by 5 m")).toEqual(["A"]);
    await desk.try([
      { op: "select", input: "wells.geojson" },
      { op: "selection", input: "wells.geojson" },
    ]);
    expect(desk.said).toMatch(/select comes before it/);
  });

  test("another layer's name is not taken for the selected one's", async () => {
    const desk = await ask("select all the wells");
    await desk.try("buffer the selected streams by 5 m");
    expect(desk.said).toMatch(/selection is in wells.geojson, not in streams/);
  });

  test("a plan does not run on another selection than it showed", async () => {
    const desk = await ask("select the wells where depth is over 40");
    await desk.conversation.submit("buffer the selection by 5 m");
    desk.project.select(desk.workspace.dataset("wells.geojson"), toFids([1]));
    await desk.conversation.accept(desk.conversation.proposed);
    expect(desk.said).toMatch(/has changed since/);
  });

  test.each(["save them", "save them as deep.geojson"])("what a question found is kept by: %s", async (request) => {
    expect(await names(await ask("which wells have a depth over 40?"), request)).toEqual(["B", "C"]);
    expect(await names(await ask(), `which wells have a depth over 40? ${request}`)).toEqual(["B", "C"]);
  });
});

test("the layer that is asked about is the unsaid one, while them is what was last found", async () => {
  const desk = await Desk.with(files);
  desk.conversation.about("wells.geojson");
  await desk.run("which ones have a depth over 40?");
  await desk.run("select them");
  expect(selected(desk)).toEqual([2, 3]);
  await desk.run("what is the mean depth?");
  expect(desk.said).toContain("37.5");
});

describe("the map", () => {
  test("it zooms to what a question found", async () => {
    const desk = await ask("Which well has the highest depth? Zoom to it.");
    expect(desk.project.framed[0]).toBeCloseTo(2000 / 111_319.49, 7);
    expect(desk.project.has("wells.geojson")).toBe(true);
    expect(desk.paths).toHaveLength(2);
  });

  test("a filter changes what is shown, and a request on the whole layer says that it does not apply", async () => {
    const desk = await ask("show only the wells where depth is over 40");
    expect(desk.project.filterOf("wells.geojson")).toMatchObject({
      fids: toFids([2, 3]),
      text: expect.stringContaining("depth"),
    });
    const { card } = await desk.run("how many wells are there?");
    expect(desk.said).toContain("4");
    expect(card.state.checked.cautions[0]).toMatch(/uses all of wells.geojson/);
    expect(await names(desk, "buffer the shown wells by 5 m")).toEqual(["B", "C"]);
    await desk.run("clear the filter on the wells");
    expect(desk.project.filterOf("wells.geojson")).toBeUndefined();
  });

  test("the current view is an area, across the antimeridian too", async () => {
    const desk = await Desk.with({
      "buoys.geojson": geojson([179.5, -179.5, 170].map((x, name) => [point(x, 0), { name }])),
    });
    desk.project.view = [179, -1, 181, 1];
    expect(await names(desk, "clip the buoys to the current view")).toEqual([0, 1]);
    await desk.run("how many buoys.geojson are in the current view?");
    expect(desk.said).toMatch(/\b2\b/);
  });

  test("this area is the drawing, and is asked for if there is none", async () => {
    const desk = await Desk.with({ ...files, "sketch_1.geojson": metric(rectangle(500, -9, 2500, 9)) });
    await desk.try("clip the wells to this area");
    expect(desk.said).toMatch(/Draw or select/);
    desk.project.drawn = "sketch_1.geojson";
    expect(await names(desk, "clip the wells to this area")).toEqual(["B", "C"]);
  });
});
