import type { DuckDBBindings, DuckDBConnection } from "duckdb-browser-blocking";
import { type Data, Float64, Int64, makeData, makeVector, Table, tableToIPC, Utf8 } from "apache-arrow";
import { Failure, messageOf } from "./failure.ts";
import { type Field, type FieldType, type Value, withoutZone } from "./field.ts";
import { quoted } from "./sql.ts";

const BATCH_ROWS = 50_000;

const TYPES: Record<FieldType, string> = {
  text: "VARCHAR",
  integer: "BIGINT",
  real: "DOUBLE",
  boolean: "BOOLEAN",
  date: "DATE",
  datetime: "TIMESTAMP",
  blob: "VARCHAR",
};

const definitions = (columns: readonly Field[]) =>
  columns.map(({ name, type }) => `${quoted(name)} ${TYPES[type]}`).join();

/** DuckDB, locked so that no query can reach a file or the network. It sees only the columns handed to it. */
export class DuckDb {
  private readonly connection: DuckDBConnection;
  private tables = 0;

  constructor(bindings: DuckDBBindings) {
    bindings.open({});
    this.connection = bindings.connect();
    this.connection.query(`
      SET autoload_known_extensions = false;
      SET autoinstall_known_extensions = false;
      SET enable_external_access = false;
      SET lock_configuration = true`);
  }

  /** Copies rows into a new table, and gives that table's name. */
  create(columns: readonly Field[], rows: Iterable<Value[]>): string {
    const table = `layer_${++this.tables}`;
    this.connection.query(`CREATE TABLE ${table} (${definitions(columns)})`);
    let batch: Value[][] = [];
    for (const row of rows) {
      if (batch.push(row) < BATCH_ROWS) continue;
      this.append(table, columns, batch);
      batch = [];
    }
    if (batch.length > 0) this.append(table, columns, batch);
    return table;
  }

  append(table: string, columns: readonly Field[], rows: readonly Value[][]): void {
    const vectors = columns.map(({ type }, index) => {
      const values = rows.map((row) => row[index]!);
      return [`c${index}`, makeVector(toArrow(type, values))] as const;
    });
    const stream = tableToIPC(new Table(Object.fromEntries(vectors)), "stream");
    this.connection.insertArrowFromIPCStream(stream, { name: "batch" });
    const casts = columns.map(({ type }, index) => `TRY_CAST(c${index} AS ${TYPES[type]})`);
    this.connection.query(`INSERT INTO ${table} SELECT ${casts.join()} FROM batch; DROP TABLE batch`);
  }

  /** Keeps the rows of a query as a new table, and gives that table's name. */
  keep(sql: string): string {
    const table = `layer_${++this.tables}`;
    this.query(`CREATE TABLE ${table} AS ${sql}`);
    return table;
  }

  /**
   * Fails unless the text is one true-or-false expression on a row of these columns. That is what DuckDB demands of a
   * CHECK constraint, in which its parser and binder refuse subqueries, aggregates and windows.
   */
  checkTest(columns: readonly Field[], sql: string): void {
    const table = `layer_${++this.tables}`;
    this.query(`CREATE TABLE ${table} (${definitions(columns)}, CHECK (${sql}))`);
    const [type] = [...this.select(`SELECT typeof((SELECT (${sql}) FROM ${table}))`)][0]!;
    if (type !== "BOOLEAN") throw new Failure("It is not true or false for a row. Compare it with something.");
  }

  /** The first row of a query whose cells are all numbers. */
  numbers(sql: string): number[] {
    return [...this.select(sql)][0]!.map(Number);
  }

  /** All of a query whose one column holds doubles, none of them missing. */
  doubles(sql: string): Float64Array {
    return Float64Array.from(this.query(sql).getChildAt(0)!.toArray() as Float64Array);
  }

  /** The rows of one query. */
  *select(sql: string): Generator<Value[]> {
    for (const batch of this.query(sql).batches) {
      const columns = batch.schema.fields.map((_, index) => batch.getChildAt(index)!);
      for (let row = 0; row < batch.numRows; row++) yield columns.map((column) => toValue(column.get(row)));
    }
  }

  clear(): void {
    for (; this.tables > 0; this.tables--) this.connection.query(`DROP TABLE IF EXISTS layer_${this.tables}`);
  }

  /** Preparing it refuses a second statement. */
  private query(sql: string): Table {
    try {
      const statement = this.connection.prepare(sql);
      try {
        return statement.query() as unknown as Table;
      } finally {
        statement.close();
      }
    } catch (error) {
      throw new Failure(messageOf(error).split("\n")[0]);
    }
  }
}

function toValue(cell: unknown): Value {
  if (typeof cell === "boolean") return Number(cell);
  return typeof cell === "bigint" && Number.isSafeInteger(Number(cell)) ? Number(cell) : (cell as Value);
}

/** Arrow's own builders are slower, and compile code at run time, which the content policy forbids. */
function toArrow(type: FieldType, values: readonly Value[]): Data {
  const { length } = values;
  const numeric = type === "real" || type === "integer" || type === "boolean";
  // SQLite lets any column hold any value.
  const present = (value: Value) =>
    type === "real"
      ? typeof value === "number" || typeof value === "bigint"
      : numeric
        ? typeof value === "bigint" || Number.isInteger(value)
        : value !== null;
  const nullBitmap = new Uint8Array(Math.ceil(length / 8));
  let nullCount = 0;
  for (const [index, value] of values.entries()) {
    if (present(value)) nullBitmap[index >> 3]! |= 1 << (index & 7);
    else nullCount++;
  }
  const common = { length, nullCount, nullBitmap };
  if (type === "real") return makeData({ ...common, type: new Float64(), data: Float64Array.from(values, Number) });
  if (numeric) {
    const data = BigInt64Array.from(values, (value) => (present(value) ? BigInt(value as number) : 0n));
    return makeData({ ...common, type: new Int64(), data });
  }
  const texts = values.map((value) => (type === "datetime" ? withoutZone(String(value)) : String(value ?? "")));
  const data = new Uint8Array(3 * texts.reduce((sum, text) => sum + text.length, 0));
  const valueOffsets = new Int32Array(length + 1);
  const encoder = new TextEncoder();
  for (const [index, text] of texts.entries()) {
    const start = valueOffsets[index]!;
    valueOffsets[index + 1] = start + encoder.encodeInto(text, data.subarray(start)).written;
  }
  return makeData({ ...common, type: new Utf8(), data, valueOffsets });
}
