import type { Engine } from "../engine/engine.ts";
import { Failure } from "../engine/failure.ts";
import { among, type Fids, hasFid } from "../engine/fids.ts";
import type { Field, Value } from "../engine/field.ts";
import type { Layer } from "../engine/layer.ts";
import { folded, numberIn, quoted } from "../engine/sql.ts";
import type { Input } from "../workspace/dataset.ts";
import { openDataset } from "../workspace/open.ts";
import { cellText } from "./cell-text.ts";
import type { Test } from "./column-filter.ts";
import { type Column, ColumnStore, type Limits } from "./column-store.ts";
import { testSql } from "./filter-sql.ts";
import { type Profile, profileOf } from "./profile.ts";

export interface Sort {
  column: number;
  descending: boolean;
}

export interface TableRow {
  fid: number;
  /** A missing value is null. */
  cells: (string | null)[];
}

/**
 * One dataset's table, for a worker of its own. It takes one call at a time, and `open` first.
 * Cells come from the file as they are stored. DuckDB only sorts, filters and counts, so rows show before it starts.
 */
export class TableServer {
  private layer!: Layer;
  private store?: ColumnStore;
  private all: Fids = new Float64Array();
  private sorted?: Sort & { fids: Float64Array };
  /** The ids of the rows that are shown, from the top. */
  private order: Float64Array = this.all;

  constructor(
    private readonly engine: Promise<Engine>,
    private readonly limits: Limits = { sliceRows: 50_000, mostCells: 20_000_000 },
  ) {}

  async open(input: Input): Promise<{ fields: Field[]; count: number }> {
    const data = await openDataset(await this.engine, input);
    if (data.kind === "raster") throw new Failure(`${data.name} is a raster, which has no table. Choose a layer.`);
    this.layer = data;
    this.order = this.all = allFids(data);
    return { fields: data.fields, count: this.all.length };
  }

  /** Loads a little more of a column, so that pages can be asked for in between. Gives 1 once it is whole. */
  async load(column: number): Promise<number> {
    return (await this.columns()).advance(column);
  }

  async profile(column: number): Promise<Profile> {
    return profileOf((await this.columns()).column(column));
  }

  /** The rows, of those given or else of all, that pass every test. */
  async match(filters: readonly { column: number; tests: Test[] }[], within = this.all): Promise<Fids> {
    let fids = within;
    for (const { column: index, tests } of filters) {
      const column = (await this.columns()).column(index);
      const where = tests.map((test) => testSql(test, column.name, column.type)).join(" AND ");
      fids = among(fids, fidsOf(column, `WHERE ${where} ORDER BY fid`));
    }
    return fids;
  }

  /** Shows the rows that are in each of `only`, and gives their number. Missing values come last either way. */
  async arrange(sort: Sort | undefined, only: readonly Fids[]): Promise<number> {
    if (sort && (sort.column !== this.sorted?.column || sort.descending !== this.sorted.descending)) {
      const column = (await this.columns()).column(sort.column);
      const { name, type } = column;
      // Codes kept as text go 2, 10, as they do when a request sorts them.
      // A cast that fails is slow, so only what starts as a number is tried.
      const number = `CASE WHEN regexp_matches(${name}, '^\\s*[-+.0-9]') THEN ${numberIn(name)} END`;
      const keys = type === "text" ? [number, `strip_accents(${folded(name)})`] : [name];
      const ordering = keys.map((key) => `${key} ${sort.descending ? "DESC" : "ASC"} NULLS LAST`);
      const fids = fidsOf(column, `ORDER BY ${ordering.join()}, fid`);
      this.sorted = { ...sort, fids };
    }
    this.order = only.reduce(among, sort ? this.sorted!.fids : this.all);
    return this.order.length;
  }

  page(start: number, length: number): TableRow[] {
    const { database, fields, fidColumn, table } = this.layer;
    const fids = [...this.order.subarray(start, start + length)];
    const columns = [fidColumn, ...fields.map(({ name }) => name)].map(quoted).join();
    const found = database.selectArrays(
      `SELECT ${columns} FROM ${quoted(table)} WHERE ${quoted(fidColumn)} IN (${fids.join()})`,
    ) as Value[][];
    const byFid = new Map(found.map((cells) => [Number(cells[0]), cells]));
    return fids.map((fid) => ({ fid, cells: fields.map(({ type }, at) => cellText(byFid.get(fid)![at + 1]!, type)) }));
  }

  /** The rows from one place to another, both included. */
  between(from: number, to: number): Fids {
    return this.order.subarray(Math.min(from, to), Math.max(from, to) + 1).toSorted();
  }

  /** The place of the first of these rows that is shown, or -1. */
  find(fids: Fids): number {
    return this.order.findIndex((fid) => hasFid(fids, fid));
  }

  private async columns(): Promise<ColumnStore> {
    return (this.store ??= new ColumnStore(await (await this.engine).duckdb(), this.layer, this.limits));
  }
}

const fidsOf = ({ duckdb, table }: Column, clauses: string) => duckdb.doubles(`SELECT fid FROM ${table} ${clauses}`);

function allFids(layer: Layer): Fids {
  const end = (which: string) =>
    Number(layer.database.selectValue(`SELECT ${which}(${quoted(layer.fidColumn)}) FROM ${quoted(layer.table)}`));
  const first = end("min");
  // Most files number their rows without gaps, which spares reading each one.
  if (end("max") - first + 1 === layer.count) return new Float64Array(layer.count).map((_, index) => first + index);
  return Float64Array.from(layer.rows([], false), ({ fid }) => fid);
}
