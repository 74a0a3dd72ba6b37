/** A name as an SQL identifier, whatever it holds. */
export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** A text as an SQL literal, whatever it holds. */
export const literal = (text: string): string => `'${text.replaceAll("'", "''").replaceAll("\0", "")}'`;

/** In DuckDB, the column that holds each row's id. The control character keeps it apart from any field's name. */
export const ROW_ID = "\u001Frow";

/** In DuckDB, text as it is compared: letter case and spaces at its ends make no difference. */
export const folded = (sql: string): string => `lower(nfc_normalize(trim(${sql})))`;

/** In DuckDB, the number that a text spells. It would take "NaN" and "inf" for the largest of all. */
export const numberIn = (sql: string): string =>
  `CASE WHEN isfinite(TRY_CAST(${sql} AS DOUBLE)) THEN TRY_CAST(${sql} AS DOUBLE) END`;
