import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { formatFiles } from "../../testing/format-files.ts";
import { geojson, line, point, polygon, vectorFile } from "../../testing/make-data.ts";
import { UNREADABLE } from "./readers.ts";

const rows = [
  { name: 'Café "{Nord}"', depth: 12.5 },
  { name: "Mill\\", depth: 3 },
];
const places = [point(9.5, 50.25), point(-70, -33)];
const wells = geojson(places.map((place, index) => [place, rows[index]]));
const lines = JSON.parse(wells).features.map((feature) => JSON.stringify(feature));

const reasonFor = async (files) => (await Desk.with(files)).workspace.state.unreadable[0]?.reason;

test.each(["wells.gml", "wells.geojsonl", "wells.geojsons", "wells.fgb"])("%s is read", async (name) => {
  const desk = await Desk.with(await vectorFile(name, wells, ["-lco", "SPATIAL_INDEX=NO"]));
  expect(await desk.layer(name)).toMatchObject({ crs: "EPSG:4326", rows, geometries: places });
});

test.each(["a.jsonl", "a.geojson"])("GeoJSON lines in %s may have their keys in any order", async (name) => {
  const text = places.map((geometry, index) => JSON.stringify({ geometry, properties: rows[index], type: "Feature" }));
  expect(await (await Desk.with({ [name]: text.join("\n") })).layer(name)).toMatchObject({ rows, geometries: places });
});

test("GML is read without its schema", async () => {
  const { "wells.gml": gml } = await vectorFile("wells.gml", wells);
  const desk = await Desk.with({ "wells.gml": gml });
  expect(await desk.layer("wells.gml")).toMatchObject({ crs: "EPSG:4326", rows, geometries: places });
  expect(desk.paths).toEqual(["wells.gml"]);
});

test("GeoJSON that is not UTF-8 is asked about, and then read", async () => {
  const desk = await Desk.with({ "wells.geojson": Buffer.from(wells, "latin1") });
  expect(desk.workspace.state.datasets).toMatchObject([{ needsEncoding: true }]);
  await desk.workspace.remember("wells.geojson", { encoding: "Windows-1252" });
  expect((await desk.layer("wells.geojson")).rows).toEqual(rows);
});

test.each([
  ["a.geojson", wells.replace('"Feature"', '"feature"')],
  ["a.jsonl", lines.join("\r")],
])("a feature of %s that GDAL would pass over is an error", async (name, text) => {
  expect(await reasonFor({ [name]: text })).toMatch(/Only 1 of its 2 features/);
});

test.each([
  ["a.geojson", wells],
  ["a.jsonl", lines.join("\n")],
])("a faulty shape in %s is reported", async (name, text) => {
  const desk = await Desk.with({ [name]: text.replace("[9.5,50.25]", "[9.5]") });
  expect(await desk.layerFrom([{ op: "convert", input: name, format: "gpkg" }])).toMatchObject({
    geometries: [null, places[1]],
    notes: expect.stringMatching(/1 feature whose shape is empty or faulty/),
  });
});

test("each object of TopoJSON is a layer", async () => {
  const object = { type: "GeometryCollection", geometries: [{ type: "LineString", arcs: [0] }] };
  const arcs = [
    [
      [9, 50],
      [10, 51],
    ],
  ];
  const desk = await Desk.with({
    "a.json": JSON.stringify({ type: "Topology", objects: { roads: object, rails: object }, arcs }),
  });
  expect((await desk.layer("a.json:rails")).geometries).toEqual([line(...arcs[0])]);
});

test.each(["mbtiles", "pmtiles"])("vector %s are read at their highest zoom, with a warning", async (ending) => {
  const desk = await Desk.with(await vectorFile(`wells.${ending}`, wells, ["-dsco", "MAXZOOM=10"]));
  const read = await desk.layerFrom([{ op: "convert", input: `wells.${ending}`, format: "geojson" }]);
  const mill = read.rows.findIndex(({ name }) => name === rows[1].name);
  expect(read.rows).toHaveLength(2);
  expect(read.geometries[mill].coordinates.flat()).toEqual([expect.closeTo(-70, 3), expect.closeTo(-33, 3)]);
  expect(read.notes).toMatch(/counts and sums can be too high/);
});

test("GeoParquet keeps its system, heights and gaps, and hides its index column", async () => {
  const layer = await (await Desk.with(formatFiles("wells.parquet"))).layer("wells.parquet");
  expect(layer).toMatchObject({ crs: "EPSG:32631", geometries: [point(500_000, 5_000_000, 7), null] });
  expect(layer.rows).toEqual([
    { name: "Źródło", depth: 12.5, dug: "1987-06-05" },
    { name: null, depth: null, dug: null },
  ]);
  expect(await reasonFor(formatFiles("wells-geoarrow.parquet"))).toMatch(/GeoArrow.*WKB/);
});

test.each(["village.osm", "village.osm.pbf"])(
  "%s has a layer for each kind of shape, and tags as fields",
  async (name) => {
    const desk = await Desk.with(formatFiles(name));
    expect(desk.workspace.state.datasets.map(({ layer }) => layer)).toEqual(["points", "lines", "multipolygons"]);
    expect(await desk.layer(`${name}:points`)).toMatchObject({
      rows: [{ name: "Krone", amenity: "cafe" }],
      geometries: [point(9, 50)],
    });
    expect((await desk.layer(`${name}:lines`)).rows).toMatchObject([{ highway: "path" }]);
    expect((await desk.layer(`${name}:multipolygons`)).rows).toMatchObject([{ landuse: "meadow" }]);
  },
);

const kml = `<kml xmlns="http://www.opengis.net/kml/2.2"><Document><Folder><name>North</name>
  <Placemark><name>Gate</name><ExtendedData><Data name="width"><value>2.5</value></Data></ExtendedData>
    <Point><coordinates>9, 50, 12</coordinates></Point></Placemark>
  <Placemark><name>Yard &amp; barn</name><Polygon><outerBoundaryIs><LinearRing>
    <coordinates>9,50 10,50 10,51</coordinates></LinearRing></outerBoundaryIs></Polygon></Placemark>
  <NetworkLink><Link><href>more.kml</href></Link></NetworkLink>
</Folder></Document></kml>`;

test.each([
  ["farm.kml", kml],
  ["farm.kmz", zipSync({ "doc.kml": strToU8(kml), "files/icon.png": new Uint8Array(9) })],
])("%s has a layer for each kind of shape, with its data and folders", async (name, content) => {
  const desk = await Desk.with({ [name]: content });
  expect(await desk.layerFrom([{ op: "convert", input: `${name}:points`, format: "gpkg" }])).toMatchObject({
    rows: [{ Name: "Gate", folder: "North", width: 2.5 }],
    geometries: [point(9, 50, 12)],
    notes: expect.stringMatching(/Left out 1 link/),
  });
  expect(await desk.layer(`${name}:polygons`)).toMatchObject({
    rows: [{ Name: "Yard & barn" }],
    geometries: [polygon([9, 50], [10, 50], [10, 51])],
  });
});

test("each format that cannot be read is listed with a way out", async () => {
  const names = Object.keys(UNREADABLE).map((ending) => `${ending}.${ending.toUpperCase()}`);
  const { unreadable } = (await Desk.with(Object.fromEntries(names.map((name) => [name, "x"])))).workspace.state;
  expect(unreadable.map(({ id }) => id)).toEqual(names.toSorted());
  for (const { reason } of unreadable) expect(reason).toMatch(/\. (Save|Convert|Export|Make|Open|Put|Unpack) /);
});
