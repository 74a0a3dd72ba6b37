import type { Engine } from "../../engine/engine.ts";
import type { Layer } from "../../engine/layer.ts";
import { quoted } from "../../engine/sql.ts";
import { Sqlite } from "../../engine/sqlite.ts";

/** No layer can have this name, since the format keeps its beginning for itself. */
const PARKED = "gpkg_parked_rows";

const SWAP_ROWS = `
  WITH pair AS MATERIALIZED (SELECT name, rootpage FROM main.sqlite_master WHERE type = 'table' AND name IN (?, ?))
  UPDATE main.sqlite_master SET rootpage = pair.rootpage FROM pair
  WHERE sqlite_master.type = 'table' AND sqlite_master.name IN (SELECT name FROM pair) AND sqlite_master.name != pair.name`;

/**
 * Makes at `path` the empty GeoPackage that is at `layout`, but with a scratch layer's rows in its `table`. No row is
 * copied: the file shares the scratch file's blocks, and the table is pointed at the pages that hold them.
 */
export function takeOver({ disk, sqlite }: Engine, rows: Layer, layout: string, table: string, path: string): void {
  disk.create(path).share(disk.file(rows.path));
  const database = sqlite.edit(path);
  database.exec("ATTACH ? AS layout", { bind: [Sqlite.address(layout)] });
  database.exec(`BEGIN; ALTER TABLE main.${quoted(rows.table)} RENAME TO ${PARKED}`);
  const own = database.selectValues("SELECT name FROM main.sqlite_master WHERE type = 'table' AND name != ?", [PARKED]);
  for (const name of own) database.exec(`DROP TABLE main.${quoted(name as string)}`);
  // The rest, such as the tables behind the spatial index, are made by SQLite along with these.
  const parts = database.selectArrays(`
    SELECT part.name, listed.type, sql FROM layout.sqlite_master AS part
    LEFT JOIN pragma_table_list AS listed ON listed.schema = 'layout' AND listed.name = part.name
    WHERE sql NOT NULL AND listed.type IS NOT 'shadow' AND part.name != 'sqlite_sequence'
    ORDER BY part.type != 'table', part.rowid`) as [string, string | null, string][];
  for (const [name, type, sql] of parts) {
    database.exec(sql);
    if (type === "table") database.exec(`INSERT INTO main.${quoted(name)} SELECT * FROM layout.${quoted(name)}`);
  }
  database.exec("UPDATE main.sqlite_sequence SET seq = ? WHERE name = ?", { bind: [rows.count, table] });
  database.exec("COMMIT; DETACH layout; PRAGMA writable_schema = on");
  database.exec(SWAP_ROWS, { bind: [table, PARKED] });
  database.exec(`PRAGMA writable_schema = reset; DROP TABLE ${PARKED}`);
  sqlite.close(database);
}
