import type { DuckDb } from "../engine/duckdb.ts";
import type { Field, FieldType, Value } from "../engine/field.ts";
import type { Layer, Row } from "../engine/layer.ts";

/** Each pass over the file takes so many neighbouring columns. */
const GROUP_COLUMNS = 4;

export interface Limits {
  /** Pages wait while a slice is read, so it is short. */
  sliceRows: number;
  /** Past this, the columns that were used longest ago are dropped. */
  mostCells: number;
}

/** Where a column is in DuckDB. Its table has the row ids as `fid`. */
export interface Column {
  duckdb: DuckDb;
  table: string;
  name: string;
  type: FieldType;
}

interface Group {
  table: string;
  columns: Field[];
  unread?: Generator<Row>;
  done: number;
}

/** Copies a layer's columns into DuckDB, only when they are asked for and a slice at a time. */
export class ColumnStore {
  /** The one used last comes last. */
  private readonly groups = new Map<number, Group>();

  constructor(
    private readonly duckdb: DuckDb,
    private readonly layer: Layer,
    private readonly limits: Limits,
  ) {}

  /** Reads one more slice, and gives the share of the column that is now there. */
  advance(index: number): number {
    const group = this.group(index);
    if (!group.unread) return 1;
    const rows: Value[][] = [];
    while (group.unread && rows.length < this.limits.sliceRows) {
      const next: IteratorResult<Row> = group.unread.next();
      if (next.done) group.unread = undefined;
      else rows.push([next.value.fid, ...next.value.values.map((v) => (v instanceof Uint8Array ? v.length : v))]);
    }
    const slice = this.duckdb.create(group.columns, rows);
    this.run(`INSERT INTO ${group.table} FROM ${slice}`);
    this.run(`DROP TABLE ${slice}`);
    group.done += rows.length;
    return group.unread ? group.done / (this.layer.count + 1) : 1;
  }

  /** Reads whatever of it is still missing. */
  column(index: number): Column {
    while (this.advance(index) < 1);
    const { table, columns } = this.group(index);
    return { duckdb: this.duckdb, table, ...columns[1 + (index % GROUP_COLUMNS)]! };
  }

  private group(index: number): Group {
    const first = index - (index % GROUP_COLUMNS);
    const group = this.groups.get(first) ?? this.start(first);
    this.groups.delete(first);
    this.groups.set(first, group);
    return group;
  }

  private start(first: number): Group {
    const room = Math.max(1, Math.floor(this.limits.mostCells / (GROUP_COLUMNS * this.layer.count)));
    for (const [key, { table, unread }] of this.groups) {
      if (this.groups.size < room) break;
      unread?.return(undefined);
      this.run(`DROP TABLE ${table}`);
      this.groups.delete(key);
    }
    const fields = this.layer.fields.slice(first, first + GROUP_COLUMNS);
    // Bytes are sorted and filtered by how many they are, which is also what their cell shows.
    const own = fields.map(({ type }, at): Field => ({ name: `c${at}`, type: type === "blob" ? "integer" : type }));
    const columns: Field[] = [{ name: "fid", type: "real" }, ...own];
    const names = fields.map(({ name }) => name);
    return { table: this.duckdb.create(columns, []), columns, unread: this.layer.rows(names, false), done: 0 };
  }

  private run(sql: string): void {
    this.duckdb.select(sql).next();
  }
}
