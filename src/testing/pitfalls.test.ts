import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Desk } from "./desk.ts";
import { sum } from "./make-data.ts";

// Small files that commonly trip GIS tools up. Each test gives the right result, and its name the usual wrong one.

function open(name) {
  const folder = join(import.meta.dirname, "pitfalls", name);
  return Desk.with(Object.fromEntries(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file))])));
}
const column = ({ rows }, name) => rows.map((row) => row[name]);
const lastColumn = ({ rows }) => rows.map((row) => Object.values(row).at(-1));
const near = (values, digits) => values.map((value) => (value === null ? null : expect.closeTo(value, digits)));
const cells = ({ rows }) => rows.flatMap((row) => Object.values(row));

test("areas in Web Mercator are not those on the map", async () => {
  const desk = await open("area-in-web-mercator");
  const made = await desk.layerFrom([{ op: "measure", input: "fields.gpkg", what: "area", unit: "ha" }]);
  expect(lastColumn(made)).toEqual(near([100.02, 25.01], 1));
});

test("a buffer in metres on degrees is not an ellipse", async () => {
  const desk = await open("buffer-metres-on-lonlat");
  const buffer = { op: "buffer", input: "wells.geojson", distance: "500 m" };
  const { areas } = await desk.layerFrom([buffer]);
  expect(areas.map((area) => area / 785_398)).toEqual(near([1, 1, 1], 2));
  const tanks = await desk.layerFrom([
    buffer,
    { op: "select_by_location", input: "tanks.geojson", other: "$step1", relation: "inside" },
  ]);
  expect(cells(tanks).filter((value) => /^T\d$/.test(value))).toEqual(["T1", "T2", "T5"]);
});

test("a clip loses no lobe of a bow tie, and makes no line of a touching edge", async () => {
  const desk = await open("clip-bowtie-and-edge-touch");
  const made = await desk.layerFrom([
    { op: "clip", input: "parcels.gpkg", by: "site.gpkg" },
    { op: "measure", input: "$step1", what: "area", unit: "m2" },
    { op: "convert", input: "$step2", format: "shp" },
  ]);
  expect(lastColumn(made).map((area) => area / 5000)).toEqual(near([1, 1], 2));
  expect(cells(made).filter((value) => /^P\d$/.test(value))).toEqual(["P1", "P2"]);
  expect(made.notes).toMatch(/Repaired 1 invalid geometry/);
});

test("semicolons and decimal commas do not leave numbers as text", async () => {
  const desk = await open("csv-semicolon-decimal-comma");
  const points = { op: "points_from_table", input: "messstellen.csv" };
  const all = await desk.layerFrom([points]);
  expect(column(all, "Station")).toContain("Ost; am Wehr");
  expect(sum(column(all, "Nitrat"))).toBeCloseTo(223, 9);
  expect(all.geometries[column(all, "Station").indexOf("Nord")].coordinates).toEqual(near([13.4021, 52.5512], 6));
  const high = await desk.layerFrom([
    points,
    { op: "filter", input: "$step1", where: { field: "Nitrat", is: ">", value: 50 } },
  ]);
  expect(column(high, "Station")).toEqual(["Süd", "West"]);
});

test("Windows-1252 text is not garbled, and an unstated encoding is asked for", async () => {
  const desk = await open("dbf-windows-1252");
  const names = expect.arrayContaining(["Besançon", "Mülheim", "Cœuvres", "L’Haÿ-les-Roses", "Logroño"]);
  expect(cells(await desk.layerFrom([{ op: "convert", input: "towns_cpg.shp", format: "geojson" }]))).toEqual(names);
  await desk.try([{ op: "convert", input: "towns_nocpg.shp", format: "geojson" }]);
  expect(desk.last).toMatchObject({ kind: "question", text: expect.stringContaining("encoding") });
  expect(cells(await desk.layerFrom("Windows-1252"))).toEqual(names);
});

test("codes that lost their leading zeros still match, and a missing partner is not a zero", async () => {
  const desk = await open("join-leading-zeros");
  const made = await desk.layerFrom([{ op: "join", input: "counties.geojson", table: "cases.csv" }]);
  expect(Object.fromEntries(made.rows.map((row) => [row.GEOID, row.cases]))).toEqual({
    "01001": 10,
    "01003": 20,
    "06037": 300,
    "09001": null,
    48201: 4000,
  });
  expect(made.notes).toMatch(/leading zeros/);
  expect(made.notes).toMatch(/09001.*56045/);
});

test("a Mac's zip with upper-case endings gives no phantom layer", async () => {
  const desk = await open("mac-zip-uppercase-shapefile");
  const { datasets, unreadable } = desk.workspace.state;
  expect(unreadable).toEqual([]);
  expect(datasets).toMatchObject([{ count: 4, crs: { id: "EPSG:25830" }, fields: [{ name: "ROAD" }] }]);
  await desk.run([{ op: "total", input: datasets[0].id, statistics: [{ stat: "sum", field: "$length" }], unit: "m" }]);
  expect(desk.said).toMatch(/1,50[01](\.\d+)? m/);
});

test("two layers that both number their rows from 1 lose none in a merge", async () => {
  const desk = await open("merge-duplicate-fid");
  const made = await desk.layerFrom([{ op: "merge", inputs: ["hydrants_north.shp", "hydrants_south.shp"] }]);
  expect(cells(made).filter((value) => /^[NS]\d$/.test(value))).toEqual(["N1", "N2", "N3", "S1", "S2", "S3", "S4"]);
  expect(made.notes).toContain("fid");
});

test("long field names do not overwrite one another in a shapefile", async () => {
  const desk = await open("shapefile-field-name-collision");
  const made = await desk.layerFrom([{ op: "convert", input: "districts.geojson", format: "shp" }]);
  const names = Object.keys(made.rows[0]);
  expect(names).toHaveLength(4);
  expect(names.slice(1).map((name) => sum(column(made, name)))).toEqual([600, 700, 6.875]);
  for (const name of names.slice(1)) expect(made.notes).toContain(name);
});

test("a shapefile with no .prj is not taken for degrees", async () => {
  const desk = await open("shapefile-without-prj");
  await desk.try([
    { op: "centroids", input: "plots.shp" },
    { op: "reproject", input: "$step1", crs: "EPSG:4326" },
  ]);
  expect(desk.last).toMatchObject({ kind: "question", text: expect.stringContaining("cannot be degrees") });
  const { geometries } = await desk.layerFrom("EPSG:32633");
  expect(geometries).toHaveLength(3);
  expect(geometries[0].coordinates).toEqual(near([15.001207, 41.993909], 5));
});

test("slope on a grid in degrees does not use one scale for both axes", async () => {
  const desk = await open("slope-on-lonlat-dem");
  const { cells: slopes } = await desk.raster((await desk.run([{ op: "slope", input: "dem.tif" }])).path);
  expect(slopes.toSorted((a, b) => a - b)[slopes.length >> 1]).toBeCloseTo(10, 1);
});

test("zonal means leave no-data out, and miss no zone smaller than a cell", async () => {
  const desk = await open("zonal-nodata-and-tiny-zone");
  const made = await desk.layerFrom([{ op: "zonal", input: "zones.gpkg", raster: "elevation.tif" }]);
  expect(lastColumn(made)).toEqual(near([123, 127, null, 177], 2));
});
