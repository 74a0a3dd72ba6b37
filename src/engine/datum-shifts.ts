import type { Database } from "@sqlite.org/sqlite-wasm";
import type { Box } from "./box.ts";
import type { Engine } from "./engine.ts";

const PROJ_FOLDER = "/usr/share/proj";

/** PROJ's own database. It stays open until the engine is cleared. */
export function openProjDatabase(engine: Engine): Database {
  const path = engine.disk.scratch("proj.db");
  engine.disk.create(path).write(engine.gdal.module.FS.readFile(`${PROJ_FOLDER}/proj.db`));
  return engine.sqlite.read(path);
}

/** Whether a file's name is like that of a datum grid: NTv2, or one of PROJ's own TIFFs. */
export const mayBeGrid = (name: string): boolean => /\.gsb$|^[a-z]{2}_[a-z]+_.+\.tif$/i.test(name);

const isInstalled = (engine: Engine, name: string) =>
  engine.gdal.module.FS.analyzePath(`${PROJ_FOLDER}/${name}`).object !== null;

/** Lets PROJ use the user's grids. It looks for each only once, so this must come before the first transformation. */
export async function installGrids(engine: Engine, files: readonly File[]): Promise<void> {
  if (files.length === 0) return;
  const database = openProjDatabase(engine);
  for (const file of files) {
    // PROJ takes a file for a TIFF or for NTv2 by its ending.
    const name = database.selectValue(
      `SELECT ${/\.tif$/i.test(file.name) ? "proj_grid_name" : "old_proj_grid_name"} FROM grid_alternatives
       WHERE lower(?) IN (lower(original_grid_name), lower(proj_grid_name), lower(old_proj_grid_name))`,
      [file.name],
    ) as string | undefined;
    if (!name || isInstalled(engine, name)) continue;
    engine.gdal.module.FS.writeFile(`${PROJ_FOLDER}/${name}`, new Uint8Array(await file.arrayBuffer()));
  }
}

/** The transformations of one kind that apply in an area, between a datum and the other one or WGS 84. */
const between = (table: string) => `
  FROM ${table} AS shift
  JOIN usage ON object_table_name = '${table}' AND object_auth_name = shift.auth_name AND object_code = shift.code
  JOIN extent ON extent.auth_name = extent_auth_name AND extent.code = extent_code
  LEFT JOIN grid_alternatives ON original_grid_name = ${table === "grid_transformation" ? "grid_name" : "NULL"}
  WHERE NOT shift.deprecated AND shift.auth_name = 'EPSG'
    AND source_crs_auth_name || ':' || source_crs_code IN ($from, $to)
    AND target_crs_auth_name || ':' || target_crs_code IN ($from, $to, 'EPSG:4326')
    AND $y BETWEEN south_lat AND north_lat
    AND iif(west_lon <= east_lon, $x BETWEEN west_lon AND east_lon, $x NOT BETWEEN east_lon AND west_lon)`;

/** Says how each change of datum since the last call was made, where a grid exists for it in an area in degrees. */
export function noteDatumShifts(engine: Engine, bounds: Box | undefined): void {
  const shifts = engine.proj.takeDatumShifts();
  if (shifts.length === 0 || !bounds) return;
  const database = openProjDatabase(engine);
  for (const [from, to] of shifts) {
    const bind = { $from: from.id, $to: to.id, $x: (bounds[0] + bounds[2]) / 2, $y: (bounds[1] + bounds[3]) / 2 };
    const grids = database
      .selectArrays(
        `SELECT proj_grid_name, old_proj_grid_name ${between("grid_transformation")} AND proj_grid_name NOT NULL ORDER BY accuracy`,
        bind,
      )
      .flat()
      .filter(Boolean) as string[];
    if (grids.length === 0) continue;
    const shift = `The datum shift from ${from.name} to ${to.name}`;
    const used = grids.find((name) => isInstalled(engine, name));
    if (used) {
      engine.report.note(`${shift} used the grid ${used} from the folder, wherever that has values.`);
      continue;
    }
    const metres = database.selectValue(`SELECT min(accuracy) ${between("helmert_transformation")}`, bind) as
      number | null;
    const error = metres ? `by ${metres} m or more` : "by many metres";
    engine.report.note(
      `${shift} was made without its grid, so positions can be off ${error}. To use it, put ${grids[0]} in the folder.`,
    );
  }
}
