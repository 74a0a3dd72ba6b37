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

/** The least that GDAL needs to read a scratch layer. GDAL itself lays out the files for users. */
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

/** How long the header of a stored geometry is, or -1 for an empty one. */
export function headerLength(bytes: Uint8Array, start: number): number {
  const flags = bytes[start + 3]!;
  return flags & EMPTY_FLAG ? -1 : 8 + (ENVELOPE_BYTES[(flags >> 1) & 7] ?? -8);
}

/** The WKB inside a stored geometry; null for an empty one. */
export const unwrap = (blob: Uint8Array | null): Uint8Array | null =>
  blob && headerLength(blob, 0) >= 0 ? blob.subarray(headerLength(blob, 0)) : null;

const HEADER_BYTES = 40;
/** A header, and then the start of a multipart geometry of one part. */
const AS_MULTI = Uint8Array.of(0x47, 0x50, 0, 0b11, ...new Uint8Array(HEADER_BYTES - 4), 1, 0, 0, 0, 0, 1, 0, 0, 0);
const HEADER = AS_MULTI.subarray(0, HEADER_BYTES);
const HEADER_VIEW = new DataView(HEADER.buffer);

/** What comes before the WKB of a stored geometry, which a `multiCode` makes a part of one. It holds until the next call. */
export function headerFor(box: Box, srs: number, multiCode?: number): Uint8Array {
  HEADER_VIEW.setInt32(4, srs, true);
  HEADER_VIEW.setFloat64(8, box[0], true);
  HEADER_VIEW.setFloat64(16, box[2], true);
  HEADER_VIEW.setFloat64(24, box[1], true);
  HEADER_VIEW.setFloat64(32, box[3], true);
  if (!multiCode) return HEADER;
  HEADER_VIEW.setUint32(HEADER_BYTES + 1, multiCode, true);
  return AS_MULTI;
}

const hexOf = (number: number, little = true): string => {
  const bytes = (number >>> 0).toString(16).padStart(8, "0");
  return little ? bytes.match(/../g)!.toReversed().join("") : bytes;
};

// The rest is SQL on geometries with that header, which spares every row the way through JavaScript.

export const withSrsSql = (column: string, srs: number): string =>
  `CAST(substr(${column}, 1, 4) || x'${hexOf(srs)}' || substr(${column}, 9) AS BLOB)`;

export const hasTypeSql = (column: string, code: number): string =>
  `substr(${column}, ${HEADER_BYTES + 1}, 5) IN (x'01${hexOf(code)}', x'00${hexOf(code, false)}')`;

/** A point, line or polygon of a type code, as a multipart geometry of one part. */
export const asMultiSql = (column: string, code: number): string =>
  `CAST(substr(${column}, 1, ${HEADER_BYTES}) || x'01${hexOf(code + 3)}${hexOf(1)}' || substr(${column}, ${HEADER_BYTES + 1}) AS BLOB)`;
