/** A name as an SQL identifier, whatever it holds. */
export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** A text as an SQL literal, whatever it holds. */
export const literal = (text: string): string => `'${text.replaceAll("'", "''").replaceAll("\0", "")}'`;

/** In DuckDB, the column that holds each row's id. The control character keeps it apart from any field's name. */
export const ROW_ID = "\u001Frow";
