import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { metric, point } from "../../testing/make-data.ts";

test.each([1, 51, 52, 2700, 17_000])("the index, count and extent of %i saved points are sound", async (count) => {
  const points = Array.from({ length: count }, (_, at) => point(0.1 + (at % 100), 0.1 + Math.floor(at / 100)));
  const desk = await Desk.with({ "posts.geojson": metric(null, ...points) });
  const { path } = await desk.run("save posts as a GeoPackage");
  const { disk, gdal, sqlite } = desk.engine;
  const copy = disk.scratch("posts.gpkg");
  await desk.engine.mount(copy, desk.folder.files.get(path));
  const database = sqlite.read(copy);
  expect(database.selectValue("PRAGMA integrity_check")).toBe("ok");
  expect(database.selectValue("SELECT rtreecheck('rtree_posts_geom')")).toBe("ok");
  expect(database.selectValue("SELECT count(*) FROM rtree_posts_geom")).toBe(count);
  // The first row has no shape.
  const found = "SELECT id FROM rtree_posts_geom WHERE minx <= ?1 AND maxx >= ?1 AND miny <= ?2 AND maxy >= ?2";
  expect(database.selectValues(found, points.at(-1).coordinates)).toEqual([count + 1]);
  // Other programs keep the index up to date through these.
  expect(database.selectValues("SELECT name FROM sqlite_master WHERE type = 'trigger'")).toContain(
    "rtree_posts_geom_insert",
  );
  const [layer] = gdal.vectorInfo(copy).layers;
  expect(layer.featureCount).toBe(count + 1);
  expect(layer.geometryFields[0].extent.slice(0, 2)).toEqual([0.1, 0.1]);
});

test.each(["EPSG:32632", "ESRI:54009", "EPSG:4326"])(
  "a large result in %s is laid out as a small one is, and can be added to",
  async (crs) => {
    const posts = (length) =>
      Array.from({ length: 300 }, (_, at) => [point(at, at % 7), { at, share: at / 2, note: "x".repeat(length) }]);
    const saved = async (length) => {
      const desk = await Desk.with({ "posts.geojson": metric(...posts(length)) });
      const { path } = await desk.run(`reproject posts to ${crs}, save as layer.gpkg`);
      const { disk, gdal, sqlite } = desk.engine;
      const copy = disk.scratch("layer.gpkg");
      const again = disk.scratch("again.gpkg");
      for (const to of [copy, again])
        disk.create(to).write(new Uint8Array(await desk.folder.files.get(path).arrayBuffer()));
      gdal.vectorTranslate(again, copy, ["-update", "-append", "-unsetFid", "-where", "at = 5", "layer"]);
      const database = sqlite.read(copy);
      const rows = (sql) => database.selectArrays(sql);
      expect(rows("SELECT *, rtreecheck('rtree_layer_geom') FROM pragma_integrity_check")).toEqual([["ok", "ok"]]);
      expect(rows("SELECT count(*), max(id) FROM rtree_layer_geom")).toEqual([[301, 301]]);
      expect(rows("SELECT sum(length(note)) FROM layer")).toEqual([[301 * length]]);
      return [
        "SELECT * FROM pragma_page_size",
        "SELECT * FROM pragma_application_id, pragma_user_version",
        "SELECT type, name, sql FROM sqlite_master ORDER BY name",
        "SELECT fid, hex(geom), at, share FROM layer",
        "SELECT table_name, min_x, max_y, srs_id FROM gpkg_contents",
        ...["spatial_ref_sys", "geometry_columns", "extensions", "ogr_contents"].map(
          (name) => `SELECT * FROM gpkg_${name}`,
        ),
        "SELECT * FROM sqlite_sequence",
      ].map(rows);
    };
    const [[smallPages, ...small], [largePages, ...large]] = [await saved(1), await saved(30_000)];
    expect([smallPages, largePages].flat(2)).toEqual([4096, 65_536]);
    expect(large).toEqual(small);
  },
);
