import type { DuckDb } from "../../engine/duckdb.ts";
import type { Engine } from "../../engine/engine.ts";
import { Failure } from "../../engine/failure.ts";
import type { Field, FieldType, Value } from "../../engine/field.ts";
import type { Feature, Layer } from "../../engine/layer.ts";
import type { Shape } from "../../engine/shape.ts";
import { ROW_ID } from "../../engine/sql.ts";
import { type Size, sizeOf } from "../args/quantity.ts";

export interface Table {
  duckdb: DuckDb;
  /** Its name in a query. */
  table: string;
}

/** Rows to load in place of the layer's own. Their `values` are the fields asked for, then the `extra` columns. */
export interface OwnRows {
  extra?: readonly Field[];
  rows(fields: string[]): Iterable<Feature>;
}

/** A field, or a size such as "$area". */
export const columnOf = (layer: Layer, name: string): Field =>
  sizeOf(name) ? { name, type: "real" } : layer.field(name);

/** In metres or square metres. */
export function measured(layer: Layer, shape: Shape | null, size: Size): number | null {
  const part = shape?.only(size === "length" ? 1 : 2);
  if (!part) return null;
  return size === "area" ? layer.ground.area(part) : layer.ground.length(part);
}

/** Hands DuckDB a layer's row ids with the named fields and sizes. Shapes are read only if a size is named. */
export async function loadTable(engine: Engine, layer: Layer, names: readonly string[], own?: OwnRows): Promise<Table> {
  const clash = layer.fields.find(({ name }) => sizeOf(name) && names.includes(name));
  if (clash)
    throw new Failure(`${clash.name} stands for a size on the ground. Rename that field of ${layer.name} first.`);
  const duckdb = await engine.duckdb();
  const fields = [...new Set(names.flatMap((name) => (sizeOf(name) ? [] : layer.field(name))))];
  const sizes = [...new Set(names.flatMap((name) => sizeOf(name) ?? []))];
  const wanted = fields.map((field) => field.name);
  function* cells(): Generator<Value[]> {
    if (!own && sizes.length === 0) {
      for (const { fid, values } of layer.rows(wanted, false)) yield [fid, ...values];
      return;
    }
    for (const { fid, shape, values } of own?.rows(wanted) ?? layer.features(wanted))
      yield [fid, ...values, ...sizes.map((size) => measured(layer, shape, size))];
  }
  const measures = sizes.map((size) => columnOf(layer, `$${size}`));
  const columns: Field[] = [{ name: ROW_ID, type: "integer" }, ...fields, ...(own?.extra ?? []), ...measures];
  return { duckdb, table: duckdb.create(columns, cells()) };
}

/** An expression's value as a layer stores it. */
export function stored(sql: string, type: FieldType): string {
  if (type === "date") return `strftime(${sql}, '%Y-%m-%d')`;
  if (type === "datetime") return `replace(CAST(${sql} AS VARCHAR), ' ', 'T')`;
  if (type === "real") return `CAST(${sql} AS DOUBLE)`;
  return type === "integer" ? `CAST(${sql} AS BIGINT)` : sql;
}
