// What code makes of a model's sketches. The sketches are scripted, so nothing here speaks for the model's accuracy.
import { expect, test } from "vitest";
import { EXAMPLE_DATASETS, EXAMPLE_MODELS } from "../../ops/example-folder.ts";
import { builtInPlanner } from "../built-in.ts";
import { WHICH_READING } from "../reading.ts";
import { refusalOf } from "./beyond.ts";
import { smallModelPlanner } from "./planner.ts";
import { twinsOf } from "./twins.ts";
import manifest from "./weights/manifest.json" with { type: "json" };
import { splitWords } from "./words.ts";

const catalog = { datasets: EXAMPLE_DATASETS, crs: [], last: [] };

/** Each guess is a probability and steps. A value is words of the request, "=word", or a number of steps back. */
function propose(text, guesses, { answers = [], known = manifest, last = [] } = {}) {
  const words = splitWords(text);
  const piece = (value) => {
    if (typeof value === "number") return { back: value };
    if (value.startsWith("=")) return { word: value.slice(1) };
    const from = words.findIndex(({ start }) => start === text.indexOf(value));
    return { from, to: from + splitWords(value).length - 1 };
  };
  const pointed = ({ op, ...args }) => ({
    op,
    args: Object.fromEntries(Object.entries(args).map(([name, value]) => [name, [value].flat().map(piece)])),
  });
  const guess = async () => guesses.map(([probability, ...steps]) => ({ probability, steps: steps.map(pointed) }));
  return smallModelPlanner({ manifest: known, guess }).plan({
    text,
    catalog: { ...catalog, models: EXAMPLE_MODELS, last },
    answers,
    signal: new AbortController().signal,
  });
}

const clip = { op: "clip", input: "trails", by: "marsh" };

test("two likely readings are offered, and the chosen one is planned", async () => {
  const guesses = [
    [0.45, clip],
    [0.4, { ...clip, op: "erase" }],
  ];
  const { plan, lost } = await propose("cut trails with marsh", guesses);
  expect({ ask: plan.ask, lost, count: plan.options.length }).toEqual({ ask: WHICH_READING, lost: false, count: 2 });
  const answers = [{ question: WHICH_READING, answer: plan.options[1] }];
  expect((await propose("cut trails with marsh", guesses, { answers })).plan.steps[0].op).toBe("erase");
});

test("a sketch that does not bind gives way to the next", async () => {
  const { plan } = await propose("cut trails with marsh", [
    [0.6, { op: "clip", input: "marsh", by: "trails" }],
    [0.3, clip],
  ]);
  expect(plan.steps).toEqual([{ op: "clip", input: "trails.shp", by: "marsh.geojson" }]);
});

test("the likelier sketch loses if it says near where the user said more than", async () => {
  const picked = (relation) => ({
    op: "select_by_location",
    input: "estates",
    other: "canals",
    relation,
    distance: "50 m",
  });
  const { plan } = await propose("estates more than 50 m from canals", [
    [0.7, picked("=near")],
    [0.2, picked("=far")],
  ]);
  expect(plan.steps[0].relation).toBe("far");
});

test("far stays far where the near ones are left out", async () => {
  const step = { op: "select_by_location", input: "estates", other: "canals", relation: "=far", distance: "50 m" };
  const { plan } = await propose("estates, omitting those within 50 m of canals", [[0.9, step]]);
  expect(plan.steps[0].relation).toBe("far");
});

test("a dataset that the plan leaves out is named", async () => {
  const { guesses } = await propose("cut trails with marsh, canals too", [[0.9, clip]]);
  expect(guesses).toEqual(['You said "canals", and the plan does not use that.']);
});

test("a clause that narrows a dataset is never dropped in silence", async () => {
  const step = { op: "convert", input: "boreholes", format: "KML" };
  const { plan } = await propose("the boreholes that are silting up, as KML", [[0.9, step]]);
  expect(plan.ask).toBe('I could not fit "that are silting up" into a plan. Would this serve?');
});

test.each([
  ["trails that stay clear of the marsh", clip, { op: "erase" }],
  [
    "boreholes, most depth first",
    { op: "sort", input: "boreholes", by: "depth", order: "=ascending" },
    { order: "descending" },
  ],
  ["pull the marsh in by 5 m", { op: "buffer", input: "marsh", distance: "5 m" }, { inward: true }],
  [
    "we need 3 rooms: estates with at least that",
    { op: "filter", input: "estates", where: "3 rooms" },
    { where: { is: ">=" } },
  ],
  ["boreholes, how high up", { op: "sample", input: "boreholes", raster: "high up" }, { raster: "heights.tif" }],
])("%s is read by its plain words", async (text, step, wanted) => {
  expect((await propose(text, [[0.9, step]])).plan.steps).toMatchObject([wanted]);
});

test("a question whose answer is wanted as a field saves a file", async () => {
  const steps = [
    { op: "nearest", input: "estates", other: "canals" },
    { op: "query", input: 1 },
  ];
  const ops = async (text) => (await propose(text, [[0.9, ...steps]])).plan.steps.map(({ op }) => op);
  expect(await ops("how far are estates from canals?")).toEqual(["nearest", "query"]);
  expect(await ops("how far are estates from canals? Keep it in a new field")).toEqual(["nearest"]);
});

test("things per kind are counted, whether the table is guessed to be saved or shown", async () => {
  const counted = { op: "summarize", input: "estates", by: "tenure" };
  const ops = async (...guesses) => (await propose("estates per tenure", guesses)).plan.steps.map(({ op }) => op);
  expect(await ops([0.9, { ...counted, op: "split" }])).toEqual(["summarize", "query"]);
  expect(await ops([0.46, counted, { op: "query", input: 1 }], [0.44, counted])).toEqual(["summarize", "query"]);
});

test("the phrases answer a bare question, and never take a count for a dataset", async () => {
  const plan = async (text) => (await builtInPlanner().plan({ text, catalog, answers: [] })).plan;
  expect((await plan("3 longest trails?")).steps.map(({ op }) => op)).toEqual(["sort", "query"]);
  expect((await plan("paved trail count")).steps?.at(-1).op).not.toBe("filter");
});

test("a sign before a number is not dropped", async () => {
  const { plan } = await propose("estates > 3 rooms", [[0.9, { op: "filter", input: "estates", where: "3 rooms" }]]);
  expect(plan.steps[0].where).toEqual({ field: "rooms", is: ">", value: 3 });
});

test("dropping all but some keeps those", async () => {
  const step = { op: "filter", input: "trails", where: "paved", drop: "=true" };
  const { plan } = await propose("remove all trails except the paved ones", [[0.9, step]]);
  expect(plan.steps).toEqual([
    { op: "filter", input: "trails.shp", where: { field: "surface", is: "=", value: "paved" } },
  ]);
});

test("a gap is filled from a spare word that can mean nothing else", async () => {
  const sample = await propose("boreholes, how far above sea level", [[0.9, { op: "sample", input: "boreholes" }]]);
  expect(sample.plan.steps).toEqual([{ op: "sample", input: "boreholes.gpkg", raster: "heights.tif" }]);
  const sort = await propose("boreholes, deepest first", [
    [0.9, { op: "sort", input: "boreholes", order: "=descending" }],
  ]);
  expect(sort.plan.steps[0].by).toBe("depth");
});

test("a value beside a dataset's words is not dropped", async () => {
  const { plan } = await propose("cut paved trails with marsh", [[0.9, clip]]);
  expect(plan.steps[0].where).toEqual({ field: "surface", is: "=", value: "paved" });
});

test("a number that the plan leaves out is named, and every argument shows its words", async () => {
  const { guesses, reading } = await propose("cut trails 750 with marsh", [[0.9, clip]]);
  expect(guesses).toEqual(['You said "750", and the plan does not use that.']);
  expect(reading.map(({ text, use, unused }) => (unused ? `-${text}` : (use?.arg ?? text)))).toEqual([
    "cut ",
    "input",
    " ",
    "-750",
    " with ",
    "by",
  ]);
});

test("a plan that drops a number which the model took for part of a condition is only offered", async () => {
  const { plan } = await propose("paved trails with zest over 300", [
    [0.5, { op: "filter", input: "trails", where: "paved" }],
    [0.4, { op: "filter", input: "trails", where: ["paved", "with zest over 300"] }],
  ]);
  expect(plan).not.toHaveProperty("steps");
  expect(plan.ask).toMatch(/"300"|zest/);
});

test("the folder decides between a field and a raster, and finds the one layer with the fields", async () => {
  const mean = (by, of) => propose(`mean ${of} per ${by}`, [[0.9, { op: "summarize", by, statistics: ["=mean", of] }]]);
  expect((await mean("parishes", "heights")).plan.steps).toEqual([
    { op: "zonal", input: "parishes.gpkg", raster: "heights.tif", statistics: ["mean"] },
  ]);
  expect((await mean("tenure", "rooms")).plan.steps[0]).toMatchObject({ op: "summarize", input: "estates.gpkg" });
});

test("a dataset and its field are parted where the model took them for one", async () => {
  const { plan } = await propose("borehole depth stats", [[0.9, { op: "describe_field", input: "borehole depth" }]]);
  expect(plan.steps).toEqual([{ op: "describe_field", input: "boreholes.gpkg", field: "depth" }]);
});

test("a table that is not named is the only one with a key, and the plan says so", async () => {
  const { plan, guesses } = await propose("put takings on estates", [
    [0.9, { op: "join", input: "estates", table: "takings" }],
  ]);
  expect(plan.steps).toEqual([{ op: "join", input: "estates.gpkg", table: "rents.csv" }]);
  expect(guesses[0]).toContain("the only table with a field to join on");
});

test("a join's keys may come in either order", async () => {
  const step = { op: "join", input: "parishes", table: "rents", key: "code", table_key: "residents" };
  const { plan } = await propose("join rents to parishes, code is residents", [[0.9, step]]);
  expect(plan.steps[0]).toMatchObject({ key: "residents", table_key: "code" });
});

test("a vague value is asked for", async () => {
  const { plan } = await propose("pad trails by the usual amount", [
    [0.9, { op: "buffer", input: "trails", distance: "the usual amount" }],
  ]);
  expect(plan.ask).toContain("How far");
});

test("a twin never drops what was asked for", async () => {
  const of = async (what) =>
    (
      await propose(`max ${what} in heights.tif`, [
        [0.9, { op: "total", input: "heights.tif", statistics: ["=max", what] }],
      ])
    ).plan;
  expect((await of("elevation")).steps).toEqual([{ op: "describe_band", input: "heights.tif", statistics: ["max"] }]);
  expect(await of("rainfall")).not.toHaveProperty("steps");
});

test("what is to be dropped is never kept", async () => {
  const without = async (input) =>
    (await propose(`lose ${input}`, [[0.9, { op: "filter", input, drop: "=true" }]])).plan;
  expect((await without("paved trails")).steps).toMatchObject([{ op: "filter", drop: true }]);
  expect(await without("trails that cross the marsh")).not.toHaveProperty("steps");
});

test("an answer that does not fit never lets another reading through", async () => {
  const guesses = [
    [0.8, { op: "buffer", input: "trails" }],
    [0.1, { op: "convex_hull", input: "trails" }],
  ];
  const { ask } = (await propose("pad the trails", guesses)).plan;
  const answered = async (answer) =>
    (await propose("pad the trails", guesses, { answers: [{ question: ask, answer }] })).plan;
  expect(await answered("lots")).toHaveProperty("decline");
  expect((await answered("5 m")).steps).toEqual([{ op: "buffer", input: "trails.shp", distance: "5 m" }]);
});

test.each(["only the side streets", "calls closed within 24 hours", "schools in Ripley", "the geocoded addresses"])(
  "%s is no method that Mapsay lacks",
  (text) => expect(refusalOf(text, catalog)).toBeUndefined(),
);

test("a missing detail is a question", async () => {
  const { plan, lost } = await propose("pad the trails", [[0.9, { op: "buffer", input: "trails" }]]);
  expect({ ask: plan.ask, lost }).toEqual({ ask: expect.stringContaining("How far"), lost: false });
});

test("a chain with a step that cannot be done plans nothing, and names those words", async () => {
  const { plan, forms } = await propose("cut trails with marsh and fax it", [
    [0.9, clip, { op: "decline", what: "fax it" }],
  ]);
  expect(plan.decline).toContain('I cannot do "fax it"');
  expect(forms[0]).toBe("clip");
});

test.each([
  ["the area within a 10 minute walk of the boreholes", "travel times"],
  ["a kriged surface of depth from the boreholes", "that kind of interpolation"],
  ["a concave hull round the boreholes", "concave hulls"],
])("%s is never swapped for its cousin", async (text, name) => {
  const { plan, lost } = await propose(text, [[1, { op: "convex_hull", input: "boreholes" }]]);
  expect(plan.decline).toMatch(new RegExp(`^I cannot do ${name} .* Would .* serve\\?$`));
  expect(lost).toBeUndefined();
});

test("an operation that has changed since the training is not planned by the model", async () => {
  const known = { ...manifest, ops: { ...manifest.ops, clip: { ...manifest.ops.clip, signature: "input" } } };
  expect(
    (
      await propose(
        "cut trails with marsh",
        [
          [0.95, clip],
          [0.02, { ...clip, op: "erase" }],
        ],
        { known },
      )
    ).plan,
  ).toHaveProperty("decline");
});

test.each([
  ["subtract heights from soils", "soils.tif - heights.tif"],
  ["take heights and subtract soils", "heights.tif - soils.tif"],
])("%s is %s", async (text, formula) => {
  const { plan } = await propose(text, [[0.9, { op: "calculate_raster", formula: ["heights", "=-", "soils"] }]]);
  expect(plan.steps).toEqual([{ op: "calculate_raster", formula }]);
});

test("call it, after an index, names the field", async () => {
  const index = { op: "weighted_index", input: "estates", weights: "rooms 2" };
  const { plan } = await propose("score estates on rooms 2. Call it worth", [
    [0.9, index, { op: "convert", input: 1, name: "worth" }],
  ]);
  expect(plan.steps).toEqual([
    { ...index, input: "estates.gpkg", weights: [{ field: "rooms", weight: 2 }], name: "worth" },
  ]);
});

const page = { op: "print", input: "trails" };
const shading = { op: "colour", input: "estates", by: "value" };

test.each([
  ["one landscape sheet of trails on Letter paper", page, { orientation: "landscape", paper: "Letter" }],
  ["print trails, no title and no north arrow", page, { without: ["title", "north_arrow"] }],
  ["print trails with the subtitle Spring", { ...page, title: "Spring" }, { subtitle: "Spring" }],
  ["print trails, called walks.pdf", { ...page, title: "walks.pdf" }, { name: expect.stringContaining("walks") }],
  ["print trails, portrait", { ...page, orientation: "=landscape" }, { orientation: "portrait" }],
  [
    "get the collection wells of https://example.org/api",
    { op: "download", url: "https://example.org/api", layer: "collection wells" },
    { layer: "wells" },
  ],
  ["the tiles are loud, just my own data", { op: "basemap", source: "=none" }, { source: "none" }],
  ["embeddings marsh 2019", { op: "view_embeddings", input: "marsh" }, { year: 2019 }],
  ["estates by value, quintiles, in reds", shading, { method: "quantile", classes: 5, colours: "reds" }],
  ["estates as a black outlin", { op: "colour", input: "estates", colours: "black" }, { look: "outline" }],
  [
    "bars on estates of value against rooms",
    { op: "diagram", input: "estates", fields: "value" },
    { kind: "bars", fields: ["value", "rooms"] },
  ],
])("a setting that is spelt out is not lost: %s", async (text, sketch, settings) => {
  expect((await propose(text, [[0.9, sketch]])).plan.steps[0]).toMatchObject(settings);
});

test.each([
  ["print trails at the scale they asked for", page, "At which scale?"],
  ["print trails with the title we agreed", { ...page, title: "we agreed" }, "What is the title?"],
  ["clip trails to marsh, then label them", clip, 'I could not fit "label" into a plan. Would this serve?'],
  ["clip trails to marsh, then pmtiles", clip, 'I could not fit "pmtiles" into a plan. Would this serve?'],
])("what is mentioned and missing is asked about: %s", async (text, sketch, question) => {
  expect((await propose(text, [[0.9, sketch]])).plan.ask).toBe(question);
});

test.each([
  ["any cars inside just those?", { op: "detect", classes: "cars" }, "marsh.geojson", { area: "marsh.geojson" }],
  ["feed that through landuse_net", { op: "convert", input: 1, name: "landuse_net" }, "scene.tif", { op: "segment" }],
  [
    "likeness to marsh across estates",
    { op: "similar_places", input: "estates", area: "marsh" },
    "scene.tif",
    { input: "marsh.geojson", area: "estates.gpkg" },
  ],
])("imagery works on the ground that the words name: %s", async (text, sketch, last, settings) => {
  expect((await propose(text, [[0.9, sketch]], { last: [last] })).plan.steps).toMatchObject([settings]);
});

test("a question that the request answers is not asked", async () => {
  const step = { op: "colour", input: "estates", by: "=?" };
  const plan = async (text) => (await propose(text, [[0.9, step]])).plan;
  expect((await plan("estates, a hue for every tenure")).steps).toMatchObject([{ by: "tenure" }]);
  expect(await plan("estates, a hue for every tenure or value")).toHaveProperty("ask");
});

test("two coordinates with a slash between them are parted", () => {
  const [twin] = twinsOf({ op: "points_from_table", words: { input: "sites", x: "Lat/Long", y: "Lat/Long" } });
  expect(twin.words).toEqual({ input: "sites", x: "Long", y: "Lat" });
});

test("a change from one to another is the second less the first", async () => {
  const step = { op: "calculate", input: "estates", formula: ["rooms", "=-", "value"] };
  const formula = async (text) => (await propose(text, [[0.9, step]])).plan.steps[0].formula;
  expect(await formula("estates: the rise from rooms to value")).toBe("value - rooms");
  expect(await formula("estates: the drop from rooms to value")).toBe("rooms - value");
});

test("the street map never stands in for the user's own tiles", async () => {
  const { plan } = await propose("the council's WMTS behind everything", [
    [0.9, { op: "basemap", source: "=streets" }],
  ]);
  expect(plan).toHaveProperty("ask");
});

test("a file that no word asks for loses to the plain answer", async () => {
  const count = { op: "total", input: "trails", statistics: "=count" };
  const { plan } = await propose("how many trails serve as shortcuts", [
    [0.8, count, { op: "convert", input: "trails", name: "shortcuts" }],
    [0.1, count],
  ]);
  expect(plan.steps.map(({ op }) => op)).toEqual(["total"]);
});

test("the phrases work when the model does not load", async () => {
  const planner = builtInPlanner(() => Promise.reject(new Error("no weights")));
  const plan = async (text) =>
    (await planner.plan({ text, catalog, answers: [], signal: new AbortController().signal })).plan;
  expect(await plan("clip the trails to the marsh")).toHaveProperty("steps");
  expect((await plan("gubbins")).decline).toContain("only set phrases");
  expect((await plan("a cartogram, please")).decline).toContain("I cannot do cartograms");
});

test("Stop does not wait for the model to load", async () => {
  const stop = new AbortController();
  const planned = builtInPlanner(() => new Promise(() => {})).plan({
    text: "gubbins",
    catalog,
    answers: [],
    signal: stop.signal,
  });
  setTimeout(() => stop.abort());
  await expect(planned).rejects.toThrow("aborted");
});

test("nor does a Stop that came while the phrases were tried", async () => {
  const request = { text: "gubbins", catalog, answers: [], signal: AbortSignal.abort() };
  await expect(builtInPlanner(() => new Promise(() => {})).plan(request)).rejects.toThrow("aborted");
});
