import type { Box } from "./box.ts";
import type { FieldType } from "./field.ts";

const ENVELOPE_BYTES = [0, 32, 48, 48, 64];
const EMPTY_FLAG = 0x10;

export const SQL_TYPES: Record<FieldType, string> = {
  text: "TEXT",
  integer: "INTEGER",
  real: "REAL",
  boolean: "BOOLEAN",
  date: "DATE",
  datetime: "DATETIME",
  blob: "BLOB",
};

/** The least that GDAL needs to read a scratch layer. Files for users are written by GDAL itself. */
export const SCHEMA = `
  PRAGMA application_id = 0x47504B47;
  PRAGMA user_version = 10200;
  CREATE TABLE gpkg_spatial_ref_sys (srs_name TEXT, srs_id INTEGER PRIMARY KEY, organization TEXT,
    organization_coordsys_id INTEGER, definition TEXT, description TEXT);
  CREATE TABLE gpkg_contents (table_name TEXT PRIMARY KEY, data_type TEXT, identifier TEXT, description TEXT,
    last_change DATETIME, min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE, srs_id INTEGER);
  CREATE TABLE gpkg_geometry_columns (table_name TEXT, column_name TEXT, geometry_type_name TEXT, srs_id INTEGER,
    z TINYINT, m TINYINT);`;

export function fieldTypeOf(declared: string): FieldType {
  if (/^(datetime|timestamp)/i.test(declared)) return "datetime";
  if (/^date/i.test(declared)) return "date";
  if (/^bool/i.test(declared)) return "boolean";
  if (/int/i.test(declared)) return "integer";
  if (/real|double|float|numeric/i.test(declared)) return "real";
  return /blob/i.test(declared) ? "blob" : "text";
}

/** The WKB inside a stored geometry; null for an empty one. */
export function unwrap(blob: Uint8Array | null): Uint8Array | null {
  if (!blob || blob[3]! & EMPTY_FLAG) return null;
  return blob.subarray(8 + ENVELOPE_BYTES[(blob[3]! >> 1) & 7]!);
}

export function wrap(wkb: Uint8Array, box: Box, srs: number): Uint8Array {
  const blob = new Uint8Array(40 + wkb.length);
  const view = new DataView(blob.buffer);
  blob.set([0x47, 0x50, 0, 0b11]);
  view.setInt32(4, srs, true);
  for (const [index, side] of [box[0], box[2], box[1], box[3]].entries()) view.setFloat64(8 + 8 * index, side, true);
  blob.set(wkb, 40);
  return blob;
}
