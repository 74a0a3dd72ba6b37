import { expect, test } from "vitest";
import { Asked, Draft } from "../../assistant/draft.ts";
import { Desk } from "../../testing/desk.ts";
import { geojson, gridOf, rasterFile, rectangle } from "../../testing/make-data.ts";
import { Problem } from "../scope.ts";
import { bandOrderFrom } from "./bands.ts";
import { rulesFrom } from "./bind-class-rules.ts";
import { sayCondition } from "./condition.ts";

const point = (x, properties) => ({ type: "Feature", properties, geometry: { type: "Point", coordinates: [x, 50] } });
const layer = (...rows) => JSON.stringify({ type: "FeatureCollection", features: rows.map((row, x) => point(x, row)) });

const desk = await Desk.with({
  "mains.csv": [
    "id,name,material,dia_mm,depth_m,install_year,last_inspection,owner,status,condition,cost,lined,slope",
    "1,Lake Road,cast iron,300,2,1940,2022-03-04,Council,open,poor,400000,yes,3",
    "2,Mill Lane,PVC,450,12,2016,,Private,defekt,good,90000,no,20",
    "3,High Street,concrete,150,1,1985,2023-06-01,Council,closed,fair,5000,no,1",
  ].join("\n"),
  "orte.csv": "ort,einwohner,baujahr,hght,type,floors\nAu,500,1900,4,A,2\nBerg,9000,1990,9,B,6",
  "trees.csv": "species,age,price,quantity\noak,120,5,2\nash,30,9,3\nbeech,60,7,1",
  "homes.csv": "region,pct_rented,rented,POP_TOT,POP_65UP\nBY,41,300,900,100\nHE,12,80,700,90",
  "halts.csv": [
    "ligne,abri,area_type,open_late,rent,tenant,deprivation",
    "A,oui,RES,yes,5,Transco,1",
    "B,non,IND,no,6,Busco,2",
    "A,non,COM,no,7,F,3",
  ].join("\n"),
  ...(await rasterFile("depth_Q200.tif", { cells: gridOf(3, 3, () => 0.5) })),
  "lots.csv": "nr,nutzung\n1,Acker\n2,Wald",
  "census.csv": "place,pop_2010,pop_2020,pop_density,surveyed\nAu,5,6,1,2020-01-01",
  ...(await rasterFile("dem.tif", { cells: gridOf(3, 3, (x) => x + 0.5) })),
  ...(await rasterFile("flood.tif", { cells: gridOf(3, 3, () => 1.5) })),
  "wells.geojson": layer({ id: 1 }, { id: 2 }),
  "farms.geojson": layer({ id: 1 }),
  "masts.geojson": layer({ reach_km: 2 }),
  "plots.geojson": geojson(["poor", "good"].map((state) => [rectangle(9, 50, 9.1, 50.1), { state }])),
});

const catalog = await desk.conversation.runs.catalog();

/** The last step that some sketches bind to, with the guesses that were stated. */
function bound(...sketches) {
  const start = new Draft({ catalog, answers: [], nouns: () => [] });
  const { steps, guesses } = sketches.reduce((draft, { op, ...words }) => draft.with({ op, words }), start).state;
  return { ...steps.at(-1), guesses: guesses.join(" ") };
}

const filter = (input, where) => bound({ op: "filter", input, where });
const year = new Date().getFullYear();

test.each([
  ["mains", "installed since 2015", "install_year is at least 2015"],
  ["mains", "that were laid before 1950", "install_year is below 1950"],
  ["mains", "built between 1920 and 1945", "install_year is at least 1920 and install_year is at most 1945"],
  ["mains", "older than 1950", "install_year is below 1950"],
  ["mains", "older than 40 years", `install_year is below ${year - 40}`],
  ["mains", "that cost more than $300k", "cost is above 300000"],
  ["mains", "worth more than €500,000", "cost is above 500000"],
  ["mains", "cheaper than 900", "cost is below 900"],
  ["mains", "made of cast iron", 'material is "cast iron"'],
  ["mains", "not made of concrete", 'material is not "concrete"'],
  ["mains", "owned by the council", 'owner is "Council"'],
  ["mains", "belong to the council", 'owner is "Council"'],
  ["mains", "marked as broken", 'status is "defekt"'],
  ["mains", "that are still open", 'status is "open"'],
  ["mains", "in poor condition", 'condition is "poor"'],
  ["mains", "concreet", 'material is "concrete"'],
  ["mains", "which are either PVC or concrete", 'material is "PVC" or material is "concrete"'],
  ["mains", "neither PVC nor concrete", 'material is not "PVC" and material is not "concrete"'],
  ["mains", "not yet inspected", "last_inspection is empty"],
  ["mains", "inspected in March 2022", 'last_inspection is "March 2022"'],
  ["mains", "inspected last year", `last_inspection is "${year - 1}"`],
  ["mains", "not inspected since 2023", 'last_inspection is empty or last_inspection is below "2023"'],
  ["mains", "with Lake in the name", 'name contains "Lake"'],
  ["mains", "over 300 mm", "dia_mm is above 300"],
  ["mains", "over 30 cm in diameter", "dia_mm is above 300"],
  ["mains", "more than 10 m deep", "depth_m is above 10"],
  ["mains", "go deeper than 5 m", "depth_m is above 5"],
  ["mains", "steeper than 15", "slope is above 15"],
  ["mains", "privately owned", 'owner is "Private"'],
  ["mains", "that start with M", 'name starts with "M"'],
  ["mains", "not lined", 'lined is not "yes"'],
  ["mains", "unlined", 'lined is not "yes"'],
  ["mains", "with no owner recorded", "owner is empty"],
  ["mains", "deeper than 5 m and older than 1950", "depth_m is above 5 and install_year is below 1950"],
  ["mains", "depth over 5 m and over 300 mm in diameter", "depth_m is above 5 and dia_mm is above 300"],
  ["mains", "made of PVC and installed after 2000", 'material is "PVC" and install_year is above 2000'],
  ["mains", "laid before 1950 with a diameter over 200", "install_year is below 1950 and dia_mm is above 200"],
  ["mains", "inspected since the start of 2023", 'last_inspection is at least "2023"'],
  ["mains", "name starts with 5", 'name starts with "5"'],
  ["mains", "read over 5 for slope", "slope is above 5"],
  ["halts", "no shelter", 'abri is empty or abri is "non"'],
  ["halts", "no tenant", "tenant is empty"],
  ["halts", "industrial", 'area_type is "IND"'],
  ["halts", "rented by Transco", 'tenant is "Transco"'],
  ["orte", "built before 1950", "baujahr is below 1950"],
  ["orte", "with more than 1000 people", "einwohner is above 1000"],
  ["orte", "with a population over 5,000", "einwohner is above 5000"],
  ["orte", "with 5 or more floors", "floors is at least 5"],
  ["orte", "3+ storeys", "floors is at least 3"],
  ["orte", "of type B", 'type is "B"'],
  ["orte", "from 1990 onwards", "baujahr is at least 1990"],
  ["homes", "over 40% of dwellings are rented", "pct_rented is above 40"],
  ["homes", "Bavaria (BY)", 'region is "BY"'],
  ["trees", "that are over 80 years old", "age is above 80"],
  ["trees", "oaks, ash and beech", 'species is "oak" or species is "ash" or species is "beech"'],
])("%s %s", (input, words, wanted) => expect(sayCondition(filter(input, words).where)).toBe(wanted));

test.each([
  ["mains", "from 2023", Asked],
  ["mains", "made of steel", Asked],
  ["mains", "more than 10", Problem],
  ["mains", "heavier than 3", Problem],
  ["trees", "older than 1950", Problem],
  ["census", "more than 5 people", Asked],
  ["census", "built before 1950", Asked],
  ["halts", "independent", Problem],
  ["mains", "PVC or concrete with a diameter over 200", Error],
])("%s %s is not guessed at", (input, words, stop) => expect(() => filter(input, words)).toThrow(stop));

test.each([
  ["the line B halts", 'ligne is "B"'],
  ["the halts of line A", 'ligne is "A"'],
  ["late-opening halts", 'open_late is "yes"'],
  ["industrial halts", 'area_type is "IND"'],
])("%s are some of a dataset", (words, wanted) => {
  const { steps } = new Draft({ catalog, answers: [], nouns: () => [] }).withResult(words).state;
  expect(steps.map(({ input, where }) => [input, sayCondition(where)])).toEqual([["halts.csv", wanted]]);
});

test("words before a code are not swallowed by it", () => {
  expect(() => bound({ op: "reproject", input: "wells", crs: "lines, reproject to EPSG:4326" })).toThrow(Problem);
});

test("those rows are the ones that an earlier step kept", () => {
  const steps = [
    { op: "filter", input: "trees", where: "oak" },
    { op: "filter", input: "mains", where: "PVC" },
  ];
  expect(bound(...steps, { op: "total", input: "those trees", statistics: "count" }).input).toBe("$step1");
});

test("a word of a value's meaning is not the value", () => {
  expect(sayCondition(filter("lots", "arable").where)).toBe('nutzung is "Acker"');
  expect(() => filter("lots", "land")).toThrow(Problem);
  expect(() => bound({ op: "sort", input: "lots", by: "land price" })).toThrow(Asked);
});

test("a flood is found by its return period, and no other is", () => {
  const formula = (years) => bound({ op: "calculate_raster", formula: `${years}-year water depth times 2` }).formula;
  expect(formula(200)).toBe("depth_Q200.tif * 2");
  expect(() => formula(50)).toThrow(Problem);
});

test("a field or a value that was worked out is stated", () => {
  expect(filter("mains", "marked as broken").guesses).toMatch(/the field status.*"defekt"/);
  expect(filter("mains", "older than 40 years").guesses).toContain(`back from ${year}`);
});

test.each(["more than 500 m away", "further than 0.5 km", "over 500"])("%s is the distance just found", (where) => {
  const step = bound({ op: "nearest", input: "wells", other: "farms" }, { op: "filter", where });
  expect(step.where).toEqual({ field: expect.stringMatching(/dist/), is: ">", value: 500 });
});

test.each([
  ["orte", "population", "einwohner"],
  ["homes", "population", "POP_TOT"],
  ["orte", "year built", "baujahr"],
  ["orte", "height", "hght"],
  ["orte", "kind", "type"],
  ["mains", "diameter", "dia_mm"],
  ["mains", "who owns them", "owner"],
  ["trees", "speceis", "species"],
  ["halts", "deprived", "deprivation"],
  ["orte", "number of people", "einwohner"],
])("in %s, %s is %s", (input, by, wanted) => expect(bound({ op: "sort", input, by }).by).toBe(wanted));

test.each([
  ["mains", "oldest", "ascending", "install_year", "ascending"],
  ["trees", "oldest", "ascending", "age", "descending"],
  ["trees", "youngest", "descending", "age", "ascending"],
  ["trees", "cheapest", "ascending", "price", "ascending"],
  ["mains", "most expensive", "descending", "cost", "descending"],
  ["mains", "thickest", "descending", "dia_mm", "descending"],
  ["orte", "most populous", "descending", "einwohner", "descending"],
  ["orte", "tallest", "descending", "hght", "descending"],
])("of %s, the %s", (input, said, given, by, order) => {
  expect(bound({ op: "sort", input, by: said, order: given, limit: "1" })).toMatchObject({ by, order });
});

test.each([
  ["sum people", [{ stat: "sum", field: "einwohner" }]],
  ["count, mean floors", [{ stat: "count" }, { stat: "mean", field: "floors" }]],
  ["min, max floors", ["min", "max"].map((stat) => ({ stat, field: "floors" }))],
  ["distinct count type", [{ stat: "distinct", field: "type" }]],
  ["distinct type", [{ stat: "distinct", field: "type" }]],
  ["stdev floors", [{ stat: "stdev", field: "floors" }]],
])("the statistics %s", (statistics, wanted) => {
  expect(bound({ op: "total", input: "orte", statistics }).statistics).toEqual(wanted);
});

test.each([
  ["a 200-metre", "200 m"],
  ["about 50 m", "50 m"],
  ["half a km", "0.5 km"],
  ["3 kilometrs", "3 km"],
  ["two hundred and fifty meters", "250 m"],
])("the distance %s", (distance, wanted) => {
  expect(bound({ op: "buffer", input: "wells", distance }).distance).toBe(wanted);
});

test.each([
  ["GPS coordinates", "EPSG:4326"],
  ["plain lat/long", "EPSG:4326"],
  ["Irish Grid", "EPSG:29903"],
  ["Swiss LV95", "EPSG:2056"],
  ["same as farms", "same as farms.geojson"],
])("the system %s", (crs, wanted) => expect(bound({ op: "reproject", input: "wells", crs }).crs).toBe(wanted));

test.each([
  ["Google Earth file", "kml"],
  ["Excel", "xlsx"],
  ["geopakage", "gpkg"],
])("the format %s", (format, wanted) => expect(bound({ op: "convert", input: "wells", format }).format).toBe(wanted));

test.each([
  ["price times quantity", "price times quantity"],
  ["twice the price", "price * 2"],
  ["10% of price", "price * 10 / 100"],
  ["price over quantity", "price / quantity"],
  ["the sum of price and quantity", "price + quantity"],
  ["the difference between price and quantity", "price - quantity"],
])("the formula %s", (formula, wanted) => {
  expect(bound({ op: "calculate", input: "trees", name: "x", formula }).formula).toBe(wanted);
});

const overThirty = [
  { to: 30, becomes: 0 },
  { above: 30, becomes: 1 },
];

test.each([
  ["cutoffs of 200, 400, 800", [200, 400, 800]],
  ["breaks 2, 10, 25", [2, 10, 25]],
  ["breaks at 2, 10 and 25", [2, 10, 25]],
  ["1 if above 30, otherwise 0", overThirty],
  ["anything over 30 becomes 1 and the rest 0", overThirty],
])("the rules %s", (words, wanted) => expect(rulesFrom(words, {})).toEqual(wanted));

test.each([
  ["that > 30", "$step2 > 30"],
  ["$step1 - $step2", "$step1 - $step2"],
  ["dem plus flood", "dem.tif + flood.tif"],
  ["the slope is over 15", "$step2 > 15"],
])("the raster formula %s", (formula, wanted) => {
  const earlier = ["aspect", "slope"].map((op) => ({ op, input: "dem" }));
  expect(bound(...earlier, { op: "calculate_raster", formula }).formula).toBe(wanted);
});

test("bands as the model joins them", () => {
  expect(bandOrderFrom("red 3, nir 4", { bands: [{}, {}, {}, {}] })).toEqual({ red: 3, nir: 4 });
});

test("a field is found among more words, unless they make it another quantity", () => {
  expect(bound({ op: "sort", input: "trees", by: "price tag" })).toMatchObject({
    by: "price",
    guesses: expect.stringContaining("the field price"),
  });
  for (const by of ["price change", "wholesale price"])
    expect(() => bound({ op: "sort", input: "trees", by })).toThrow(Asked);
});

test("rings, sides and systems are read as people say them", () => {
  const rings = { op: "buffer_rings", input: "wells", distances: "up to 1 km, 1 to 2 km and 2-5 km" };
  expect(bound(rings).distances).toEqual(["1 km", "2 km", "5 km"]);
  expect(bound({ op: "rectangle", bounds: "north 51, south 50, east 2, west -1.5" }).bounds).toEqual([-1.5, 50, 2, 51]);
  expect(bound({ op: "reproject", input: "wells", crs: "world mercater" }).crs).toBe("EPSG:3395");
});

test("a field's name gives the unit of its distances", () => {
  expect(bound({ op: "buffer_by_field", input: "masts", field: "reach" })).toMatchObject({
    unit: "km",
    guesses: expect.stringContaining("reach_km is taken to be in km"),
  });
  expect(() => bound({ op: "buffer_by_field", input: "wells", field: "id" })).toThrow("Which unit");
});

test("lists are also said with slashes and with or", () => {
  const rings = (distances) => bound({ op: "buffer_rings", input: "wells", distances }).distances;
  expect(rings("1/2/5 km")).toEqual(["1 km", "2 km", "5 km"]);
  expect(rings("100 200 400 m")).toEqual(["100 m", "200 m", "400 m"]);
  expect(rings("50/100m")).toEqual(["50 m", "100 m"]);
  expect(() => rings("1/2 km")).toThrow(Problem);
  expect(bound({ op: "drop_fields", input: "mains", fields: "owner or cost" }).fields).toEqual(["owner", "cost"]);
});

test("a bare sort of thing is what the step before made", () => {
  const steps = [
    { op: "contours", input: "dem" },
    { op: "convert", input: "the lines", format: "dxf" },
  ];
  expect(bound(...steps).input).toBe("$step1");
});

test("nothing is inside a part of itself, or joined to itself", () => {
  const inside = { op: "select_by_location", input: "plots", other: "poor", relation: "inside" };
  expect(() => bound(inside)).toThrow("is some of plots.geojson");
  expect(() => bound({ op: "join", input: "mains", table: "mains" })).toThrow("has its own columns");
});
