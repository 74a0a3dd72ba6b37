import { isEmptyBox } from "../../engine/box.ts";
import { freeName } from "../../engine/field.ts";
import { withSrsSql } from "../../engine/geopackage.ts";
import type { Layer } from "../../engine/layer.ts";
import { packRtree } from "../../engine/packed-rtree.ts";
import { quoted } from "../../engine/sql.ts";
import { Sqlite } from "../../engine/sqlite.ts";
import { baseName, stemOf } from "../paths.ts";
import { exportLayer, rewritten } from "./ogr.ts";
import { takeOver } from "./take-over.ts";
import type { WriteRequest } from "./writers.ts";

/** A scratch file has large pages, which would make a small result several times its size. */
const TAKEN_OVER_FROM = 8e6;

/** Indexes a scratch layer's rows in the table that GDAL made for them, and copies them there unless it `hasRows`. */
function fill({ engine: { sqlite }, data, path }: WriteRequest<Layer>, table: string, hasRows: boolean): void {
  const { count, box, boxes } = data.written!;
  const database = sqlite.edit(path);
  const run = (sql: string, ...bind: (string | number)[]) => database.exec(sql, { bind });
  run("ATTACH ? AS scratch", Sqlite.address(data.path));
  database.exec("BEGIN");
  // They keep the index and the count up to date row by row, which is done at once here.
  const triggers = database.selectArrays(
    "SELECT name, sql FROM main.sqlite_master WHERE type = 'trigger' AND tbl_name = ?",
    [table],
  ) as [string, string][];
  for (const [name] of triggers) database.exec(`DROP TRIGGER main.${quoted(name)}`);
  const columns = [data.fidColumn, ...data.fields.map(({ name }) => name)].map(quoted);
  const geometry = database.selectObject("SELECT * FROM main.gpkg_geometry_columns WHERE table_name = ?", [table]);
  if (geometry) {
    const name = geometry.column_name as string;
    const [column, srs] = [quoted(hasRows ? name : data.geometryColumn!), Number(geometry.srs_id)];
    const same = srs === database.selectValue("SELECT srs_id FROM scratch.gpkg_geometry_columns");
    columns.splice(1, 0, same ? column : withSrsSql(column, srs));
    if (hasRows && !same) database.exec(`UPDATE main.${quoted(table)} SET ${column} = ${withSrsSql(column, srs)}`);
    packRtree(sqlite, database, `rtree_${table}_${name}`, boxes);
  }
  if (!hasRows)
    database.exec(`INSERT INTO main.${quoted(table)} SELECT ${columns.join()} FROM scratch.${quoted(data.table)}`);
  if (!isEmptyBox(box))
    run("UPDATE main.gpkg_contents SET min_x = ?, min_y = ?, max_x = ?, max_y = ? WHERE table_name = ?", ...box, table);
  run("UPDATE main.gpkg_ogr_contents SET feature_count = ? WHERE table_name = ?", count, table);
  for (const [, sql] of triggers) database.exec(sql);
  database.exec("COMMIT");
  sqlite.close(database);
}

/** GDAL lays the file out and SQLite fills it, since GDAL is slow with rows. */
export function writeGeoPackage(request: WriteRequest<Layer>): void {
  const { engine, data, path, layerName } = request;
  const taken = data.fields.map((field) => field.name);
  // Other programs take a field called fid for the row id, which must be unique.
  const names = taken.map((name) => (name.toLowerCase() === "fid" ? freeName("source_fid", taken) : name));
  const kept = names.find((name) => !taken.includes(name));
  if (kept) engine.report.note(`The field fid is kept as ${kept}, and the features have new, unique ids.`);
  const ready = { ...request, data: kept || !data.written ? rewritten(engine, data, names) : data };
  const options = ["-lco", "FID=fid", "-lco", `GEOMETRY_NAME=${freeName("geom", names)}`];
  const table = layerName ?? stemOf(path);
  const large = !engine.disk.find(path) && engine.disk.file(ready.data.path).size >= TAKEN_OVER_FROM;
  const layout = large ? engine.disk.scratch(baseName(path)) : path;
  exportLayer({ ...ready, path: layout }, ["-f", "GPKG", "-limit", 0, ...options]);
  if (large) takeOver(engine, ready.data, layout, table, path);
  fill(ready, table, large);
}
