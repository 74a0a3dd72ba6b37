import { describe, expect, test } from "vitest";
import { Desk } from "../testing/desk.ts";
import { geojson, line, metric, point, rasterFile, rectangle, vectorFile } from "../testing/make-data.ts";
import { FileList } from "../workspace/folder.ts";
import { completions } from "./completion.ts";

const files = {
  "paths.geojson": metric(line([-50, 50], [150, 50])),
  "site.geojson": metric(rectangle(0, 0, 100, 100)),
};

test("nothing is written before the plan is accepted", async () => {
  const desk = await Desk.with(files);
  await desk.conversation.submit("clip paths to site");
  expect(desk.paths).toHaveLength(2);
  await desk.conversation.submit("yes");
  expect(desk.paths).toContain("paths_clipped.gpkg");
  expect(desk.project.layers.map((layer) => layer.id)).toEqual(["paths_clipped.gpkg"]);
});

test("a follow-up works on the last result, through a question", async () => {
  const desk = await Desk.with(files);
  await desk.run("clip paths to site");
  await desk.try("now buffer that");
  expect(desk.said).toMatch(/How far/);
  await desk.try("quite far");
  expect(desk.said).toMatch(/not a distance.*How far/);
  expect((await desk.run("10 m")).path).toBe("paths_clipped_buffer_10m.gpkg");
});

test("a new request ends a question", async () => {
  const desk = await Desk.with(files);
  await desk.try("buffer paths");
  expect((await desk.run("dissolve site")).path).toBe("site_dissolved.gpkg");
});

test("a missing system is asked for once, and never guessed", async () => {
  const parts = await vectorFile("yards.shp", geojson([rectangle(500_000, 0, 500_100, 100)], 32633), [
    "-a_srs",
    "NONE",
  ]);
  const desk = await Desk.with(parts);
  await desk.try("dissolve yards and reproject to WGS 84");
  expect(desk.said).toMatch(/yards.shp has no coordinate system, and its numbers cannot be degrees/);
  await desk.try("WGS 84");
  expect(desk.said).toMatch(/is in degrees, so it cannot be right/);
  const { geometries, notes } = await desk.layerFrom("it's in EPSG:32633");
  expect(geometries[0].coordinates[0][0][0]).toBeCloseTo(15, 2);
  expect(notes).toMatch(/Took yards to be in WGS 84 \/ UTM zone 33N/);
  await desk.run("buffer yards.shp by 1 m");
});

test("what the user calls a dataset is remembered", async () => {
  const desk = await Desk.with(files);
  await desk.try("buffer the footways by 1 m");
  await desk.run("paths");
  expect((await desk.run("dissolve the footways")).path).toBe("paths_dissolved.gpkg");
});

test("a failed step leaves nothing of its run", async () => {
  const desk = await Desk.with({ ...files, ...(await rasterFile("far.tif", { cells: [[1]], west: 9000 })) });
  await desk.try("export paths as KML and clip far.tif to site");
  expect(desk.said).toMatch(/Step 2 failed. far and site.geojson do not overlap/);
  expect(desk.paths).toHaveLength(3);
});

test("a save that fails half way is taken back", async () => {
  const desk = await Desk.with(files);
  const write = desk.folder.write.bind(desk.folder);
  desk.folder.write = (path, content) =>
    path.endsWith(".shp") ? Promise.reject(new Error("The disk is full.")) : write(path, content);
  await desk.try("export paths as a shapefile");
  expect(desk.said).toMatch(/could not be saved. The disk is full/);
  expect(desk.paths).toHaveLength(2);
});

test("a replaced file comes back on undo, and a file changed since is left alone", async () => {
  const desk = await Desk.with({ ...files, "out.geojson": geojson([point(1, 1)]) });
  const before = await desk.text("out.geojson");
  await desk.conversation.submit("save paths as out.geojson");
  expect(desk.conversation.proposed.state.outputs[0].path).toBe("out_2.geojson");
  await desk.conversation.setReplace(desk.conversation.proposed, true);
  await desk.run("run");
  expect(await desk.text("out.geojson")).toMatch(/LineString/);
  await desk.try("undo");
  expect(await desk.text("out.geojson")).toBe(before);

  const { path } = await desk.run("dissolve site");
  await desk.folder.write(path, new Blob(["edited"]));
  await desk.try("undo");
  expect(desk.said).toMatch(/has changed since the run/);
  expect(await desk.text(path)).toBe("edited");
});

test("ls, cd and pwd stay in the folder, and results go where cd went", async () => {
  const desk = await Desk.with(
    { ...files, "My maps/notes.txt": "" },
    { model: () => Promise.reject(new Error("The model was asked")) },
  );
  const reply = async (command) => (await desk.try(command), desk.said);
  expect(await reply("ls")).toBe("My maps/\npaths.geojson\nsite.geojson");
  expect(await reply("cd ../..")).toBe("desk/");
  expect(await reply("cd nowhere")).toMatch(/no folder "nowhere"/);
  expect(completions("cd my", desk.workspace)).toEqual(["cd My maps/"]);
  await reply("cd my maps");
  expect(await reply("pwd")).toBe("desk/My maps/");
  expect((await desk.run([{ op: "dissolve", input: "site.geojson" }])).path).toBe("My maps/site_dissolved.gpkg");
});

test("data from two folders works together, and the result goes beside its input", async () => {
  const desk = await Desk.with({ "site.geojson": files["site.geojson"] });
  const other = new FileList("other", "disk");
  await other.write("paths.geojson", new Blob([files["paths.geojson"]]));
  await desk.workspace.open(other);
  expect((await desk.run("clip paths to site")).path).toBe("other/paths_clipped.gpkg");
  expect(other.files.has("paths_clipped.gpkg")).toBe(true);
});

describe("with a scripted model", () => {
  async function scripted(plans, more = {}) {
    const requests = [];
    const planner = { label: "Script", plan: async (request) => ({ plan: plans[requests.push(request) - 1] }) };
    return {
      requests,
      desk: await Desk.with({ ...files, ...more }, { model: async () => ({ planner, first: false }) }),
    };
  }
  const buffer = (input, distance = "5 m") => ({ steps: [{ op: "buffer", input, distance }] });

  test("it gets only what the phrases do not follow", async () => {
    const { desk, requests } = await scripted([]);
    await desk.run("dissolve site");
    expect(requests).toEqual([]);
  });

  test("a method that Mapsay lacks is not handed to it, even when it goes first", async () => {
    const planner = { label: "Script", plan: async () => ({ plan: buffer("paths.geojson") }) };
    const desk = await Desk.with(files, { model: async () => ({ planner, first: true }) });
    await desk.try("interpolate the paths with kriging");
    expect(desk.said).toMatch(/no kriging/);
    await desk.conversation.submit("dissolve the site by 5 m");
    expect(desk.conversation.proposed.state.planner).toBe("Script");
  });

  test("its problems go back for one corrected attempt, and no more", async () => {
    const { desk, requests } = await scripted([buffer("lanes"), buffer("paths.geojson"), buffer("x"), buffer("y")]);
    await desk.run("fatten those ways by 5 m");
    expect(requests[1].retry.problems[0]).toMatch(/no dataset "lanes"/);
    await desk.try("fatten those ways by 5 m");
    expect(desk.said).toMatch(/cannot run.*no dataset "y"/);
    expect(requests).toHaveLength(4);
  });

  test("a distance that it made up is a question, and a number that it dropped is a doubt", async () => {
    const { desk } = await scripted([buffer("paths.geojson"), buffer("paths.geojson", "7 m")]);
    await desk.conversation.submit("fatten the 3 ways");
    expect(desk.said).toMatch(/How far/);
    await desk.conversation.submit("7 m");
    expect(desk.conversation.proposed.state.guesses).toEqual(['You said "3", and the plan does not use it.']);
  });

  test("a failed run goes back for one new plan, which is shown and not run", async () => {
    const again = { steps: [{ op: "clip", input: "far.tif", by: { extent: "paths.geojson" } }] };
    const { desk, requests } = await scripted([again], await rasterFile("far.tif", { cells: [[1]], west: 9000 }));
    await desk.try("clip far.tif to site");
    expect(requests[0].retry.problems[0]).toMatch(/do not overlap/);
    expect(desk.conversation.proposed.state.steps).toEqual(again.steps);
    await desk.try("run");
    expect(desk.last.state.status).toBe("failed");
    expect(requests).toHaveLength(1);
  });
});
