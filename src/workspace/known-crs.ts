import type { Box } from "../engine/box.ts";
import { METRES_PER_DEGREE } from "../engine/crs.ts";
import { openProjDatabase } from "../engine/datum-shifts.ts";
import type { Engine } from "../engine/engine.ts";

/** A coordinate system that can be named in a request. */
export interface KnownCrs {
  id: string;
  name: string;
  geographic: boolean;
  unit: number;
  deprecated: boolean;
  /** Where it is meant to be used, in degrees. West exceeds east across the antimeridian. */
  area: Box;
}

/** PROJ's own list, so that the page can check and name systems without any wasm. */
export function listKnownCrs(engine: Engine): KnownCrs[] {
  const rows = openProjDatabase(engine).selectArrays(`
    WITH systems AS (
      SELECT 'geodetic_crs' AS source, auth_name, code, name, deprecated, NULL AS unit FROM geodetic_crs
      WHERE type = 'geographic 2D'
      UNION ALL
      SELECT 'projected_crs', crs.auth_name, crs.code, crs.name, crs.deprecated, coalesce(unit.conv_factor, 1)
      FROM projected_crs AS crs
      LEFT JOIN axis ON axis.coordinate_system_auth_name = crs.coordinate_system_auth_name
        AND axis.coordinate_system_code = crs.coordinate_system_code AND axis.coordinate_system_order = 1
      LEFT JOIN unit_of_measure AS unit ON unit.auth_name = axis.uom_auth_name AND unit.code = axis.uom_code)
    SELECT systems.auth_name || ':' || systems.code AS id, systems.name, unit, systems.deprecated,
      min(west_lon), min(south_lat), max(east_lon), max(north_lat)
    FROM systems
    JOIN usage ON object_table_name = source AND object_auth_name = systems.auth_name AND object_code = systems.code
    JOIN extent ON extent.auth_name = extent_auth_name AND extent.code = extent_code
    WHERE systems.auth_name IN ('EPSG', 'ESRI') GROUP BY id`);
  engine.clear();
  return (rows as [string, string, number | null, number, ...Box][]).map(([id, name, unit, deprecated, ...area]) => ({
    id,
    name,
    geographic: unit === null,
    unit: unit ?? METRES_PER_DEGREE,
    deprecated: deprecated === 1,
    area,
  }));
}
