import { beforeAll, expect, test } from "vitest";
import { findOp } from "../ops/registry.ts";
import { Desk, knownCrs } from "../testing/desk.ts";
import { generate } from "./generate.ts";
import { DEFAULTS, SETTLED } from "./normalize-args.ts";
import { samePlan } from "./normalize.ts";

let catalog;

beforeAll(async () => {
  const fields = { kind: ["old", "new"], depth: { min: 1, max: 90 }, flow: { min: 1, max: 9 } };
  const desk = await Desk.with(
    await generate({
      "wells.gpkg": { kind: "point", count: 12, fields },
      "taps.gpkg": { kind: "point", count: 5, fields },
      "zones.gpkg": { kind: "polygon", count: 4, fields: { code: "key", soil: ["clay", "sand"] } },
      "dues.csv": { kind: "table", count: 4, fields: { ref: "key", lon: "longitude", lat: "latitude" } },
      "a.tif": { kind: "surface", min: 0, max: 90 },
      "b.tif": { kind: "surface", min: 0, max: 90 },
    }),
  );
  catalog = { datasets: desk.workspace.state.datasets, crs: await knownCrs(), last: [] };
});

const on = (input) => (op, args?) => ({ op, input, ...args });
const [wells, zones, dues, dem] = ["wells.gpkg", "zones.gpkg", "dues.csv", "a.tif"].map(on);
const [first, second, third] = ["$step1", "$step2", "$step3"].map(on);
const deep = { field: "depth", is: ">", value: 40 };
const old = { field: "kind", is: "=", value: "old" };
const large = { field: "$area", is: ">", value: "100 ha" };
const ring = wells("buffer", { distance: "1 km" });
const rim = zones("buffer", { distance: "5 m" });
const count = [{ stat: "count" }];
const area = [{ stat: "sum", field: "$area" }];
const inside = { other: "zones.gpkg", relation: "inside" };
const formula = (text) => wells("calculate", { name: "x", formula: text });
const cells = (text) => ({ op: "calculate_raster", formula: text });
const merge = (...inputs) => ({ op: "merge", inputs });
const where = (condition, drop?) => wells("filter", { where: condition, drop });

// prettier-ignore
const SAME = {
  "units of distance": [ring, wells("buffer", { distance: "1000 m", dissolve: false })],
  "an inward buffer": [zones("buffer", { distance: "-5 m" }), zones("buffer", { distance: "5 m", inward: true })],
  "names of a system": [dues("reproject", { crs: "EPSG:25832" }), dues("reproject", { crs: "same as wells.gpkg" })],
  "step order": [[ring, rim, first("erase", { by: "$step2" })], [rim, ring, second("erase", { by: "$step1" })]],
  "name and format": [wells("convert", { name: "a.shp" }), wells("convert", { name: "a", format: "shp" })],
  "two converts": [wells("convert", { name: "a.shp" }), [wells("convert", { format: "shp" }), first("convert", { name: "a" })]],
  "convert and reproject": [[wells("convert", { format: "shp" }), first("reproject", { crs: "EPSG:3035" })], [wells("reproject", { crs: "EPSG:3035" }), first("convert", { format: "shp" })]],
  "a count": [wells("summarize", { by: "kind" }), wells("summarize", { by: ["kind"], statistics: count })],
  "a zonal mean": [zones("zonal", { raster: "a.tif" }), zones("zonal", { raster: "a.tif", statistics: ["mean"] })],
  "a square grid": [zones("grid", { size: "1 km" }), zones("grid", { size: "1 km", shape: "square" })],
  "the top few": [wells("sort", { by: "depth", limit: 3 }), wells("sort", { by: "depth", limit: 3, order: "descending" })],
  "what is measured": [zones("measure", { unit: "ha" }), zones("measure", { what: "area", unit: "ha" })],
  "a contour interval": [dem("contours", { interval: 10 }), dem("contours", { interval: "10 m" })],
  "terms in any order": [where({ all: [deep, old] }), where({ all: [{ any: [old] }, { ...deep, value: "40" }] })],
  "drop and its opposite": [where(old, true), where({ ...old, is: "!=", value: "OLD" })],
  "two filters": [where({ all: [deep, old] }), [where(old), first("filter", { where: deep })]],
  "units of area": [zones("filter", { where: large }), zones("filter", { where: { ...large, value: "1 km2" } })],
  "filter and place": [[where(old), first("select_by_location", inside)], [wells("select_by_location", inside), first("filter", { where: old })]],
  formulas: [formula("round(depth/flow, 1)"), formula('ROUND( "Depth" / flow,1 )')],
  "cell formulas": [cells("a.tif-b.tif*2"), cells('"a.tif" - (b.tif * 2)')],
  "merged layers": [merge("wells.gpkg", "taps.gpkg"), merge("taps.gpkg", "wells.gpkg")],
  "a query's own steps": [wells("query", { where: old, by: "depth", limit: 2 }), [where(old), first("sort", { by: "depth", limit: 2 }), second("query")]],
  "a query's limit": [[wells("summarize", { by: "kind" }), first("query", { limit: 1 })], [wells("summarize", { by: "kind" }), first("sort", { by: "count", limit: 1 }), second("query")]],
  "fields left open": [wells("query"), wells("query", { fields: "depth" })],
  "found keys": [zones("join", { table: "dues.csv" }), zones("join", { table: "dues.csv", key: "code", table_key: "ref" })],
  "found columns": [dues("points_from_table"), dues("points_from_table", { x: "lon", y: "lat", crs: "EPSG:4326" })],
};

// prettier-ignore
const DIFFERENT = {
  distances: [ring, wells("buffer", { distance: "1 mi" })],
  flags: [ring, { ...ring, dissolve: true }],
  "inward and outward": [rim, { ...rim, inward: true }],
  systems: [wells("reproject", { crs: "EPSG:3035" }), wells("reproject", { crs: "EPSG:3857" })],
  "swapped layers": [[ring, rim, first("erase", { by: "$step2" })], [ring, rim, second("erase", { by: "$step1" })]],
  formats: [[ring], [ring, first("convert", { format: "shp" })]],
  "a second file": [wells("convert", { format: "kml" }), [wells("convert", { format: "shp" }), first("convert", { format: "kml" })]],
  "split formats": [wells("split", { by: "kind" }), wells("split", { by: "kind", format: "shp" })],
  names: [wells("convert", { name: "a.shp" }), wells("convert", { name: "b.shp" })],
  "a file and an answer": [where(old), [where(old), first("query")]],
  "units of a total": [zones("total", { statistics: area }), zones("total", { statistics: area, unit: "ha" })],
  "what is measured": [zones("measure"), zones("measure", { what: "perimeter" })],
  directions: [wells("sort", { by: "depth", limit: 3 }), wells("sort", { by: "depth", limit: 3, order: "ascending" })],
  "over and at least": [where(deep), where({ ...deep, is: ">=" })],
  "keep and drop": [where(old), where(old, true)],
  "and and or": [where({ all: [deep, old] }), where({ any: [deep, old] })],
  "dropping both and each": [where({ all: [deep, old] }, true), [where(deep, true), first("filter", { where: old, drop: true })]],
  "filter and top few": [[where(old), first("sort", { by: "depth", limit: 3 })], [wells("sort", { by: "depth", limit: 3 }), first("filter", { where: old })]],
  "size before and after a clip": [[ring, zones("filter", { where: large }), second("clip", { by: "$step1" })], [ring, zones("clip", { by: "$step1" }), second("filter", { where: large })]],
  "an extra step": [[ring, first("centroids")], [ring, first("centroids"), second("convex_hull"), third("centroids")]],
  formulas: [formula("depth / flow"), formula("flow / depth")],
  "texts in formulas": [formula("kind || 'a b'"), formula("kind || 'AB'")],
  "cell formulas": [cells("a.tif - b.tif"), cells("b.tif - a.tif")],
  "merged rasters": [merge("a.tif", "b.tif"), merge("b.tif", "a.tif")],
  "the order of kept fields": [wells("keep_fields", { fields: ["kind", "flow"] }), wells("keep_fields", { fields: ["flow", "kind"] })],
  "fields asked for": [wells("query", { fields: "depth" }), wells("query", { fields: "flow" })],
  keys: [zones("join", { table: "dues.csv" }), zones("join", { table: "dues.csv", key: "soil", table_key: "ref" })],
};

test.each(Object.entries(SAME))("the same: %s", (_, [a, b]) => {
  expect(samePlan([a].flat(), [b].flat(), catalog)).toBe(true);
});

test.each(Object.entries(DIFFERENT))("different: %s", (_, [a, b]) => {
  expect(samePlan([a].flat(), [b].flat(), catalog)).toBe(false);
});

test("the rules name only operations and arguments that exist", () => {
  expect(Object.keys(SETTLED).filter((op) => !findOp(op))).toEqual([]);
  for (const [op, args] of Object.entries(DEFAULTS))
    expect(Object.keys(findOp(op).args)).toEqual(expect.arrayContaining(Object.keys(args)));
});
