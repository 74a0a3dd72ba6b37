import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { formatFiles } from "../../testing/format-files.ts";
import { geojson, gridOf, line, rasterFile, vectorFile } from "../../testing/make-data.ts";

const paths = geojson(
  Array.from({ length: 40 }, (_, index) => [line([9, 50 + index / 99], [9.1, 50]), { name: `path ${index}` }]),
);
const cells = gridOf(40, 40, (column, row) => (column * row * 37) % 251);

const vector = (name, args?) => [name, () => vectorFile(name, paths, args)];
const raster = (name, args?) => [name, () => rasterFile(name, { cells, type: "Byte", args })];
const stored = (name) => [name, () => formatFiles(name)];

test.each([
  ...["gpkg", "shp", "geojson", "geojsonl", "fgb", "gml", "kml", "gpx", "xlsx", "ods"].map((ending) =>
    vector(`paths.${ending}`),
  ),
  vector("paths.dxf", ["-select", ""]),
  vector("unindexed.fgb", ["-lco", "SPATIAL_INDEX=NO"]),
  ...["mbtiles", "pmtiles"].map((ending) => vector(`paths.${ending}`, ["-dsco", "MAXZOOM=2"])),
  ...["dbf", "shx"].map((ending) => [`paths.${ending}`, () => vectorFile("paths.shp", paths)]),
  ...["mif", "mid"].map((ending) => [`paths.${ending}`, () => vectorFile("paths.mif", paths)]),
  ...["map", "dat"].map((ending) => [`paths.${ending}`, () => vectorFile("paths.tab", paths)]),
  ["paths.zip", async () => ({ "paths.zip": zipSync(await vectorFile("paths.shp", paths)) })],
  ...["tif", "png", "jpg", "asc", "img"].map((ending) => raster(`cells.${ending}`)),
  raster("cog.tif", ["-of", "COG"]),
  ...["zstd.tif", "jpeg.tif", "wells.parquet", "village.osm", "village.osm.pbf", "pictures.pmtiles"].map(stored),
])("%s cut short is an error, never less data", async (name, make) => {
  const files = await make();
  const whole = files[name];
  /** All that is read of each dataset that is offered. */
  const contents = async (bytes) => {
    const desk = await Desk.with({ ...files, [name]: bytes });
    const { datasets, unreadable } = desk.workspace.state;
    for (const { reason } of unreadable) expect(reason).toMatch(/new copy|Save it again/);
    if (unreadable.length > 0) return undefined;
    const read = [];
    for (const { id, kind } of datasets)
      read.push(kind === "raster" ? (await desk.raster(id)).cells : await desk.layer(id));
    return read;
  };
  const all = await contents(whole);
  expect(all).not.toHaveLength(0);
  const ends = [0, 0.3, 0.6, 0.9].map((share) => Math.floor(share * whole.length));
  // Nothing shows that a text grid has lost the end of its last number.
  ends.push(whole.length - (name.endsWith(".asc") ? 8 : 3));
  // A cut at the end of a line is the hardest to see. In GeoJSON lines it leaves a file that is whole.
  if (!name.endsWith(".geojsonl")) ends.push(whole.indexOf(10, 0.8 * whole.length) + 1);
  for (const end of ends) expect((await contents(whole.slice(0, end))) ?? all, `cut at ${end}`).toEqual(all);
});
