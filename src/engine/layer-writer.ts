import type { Database } from "@sqlite.org/sqlite-wasm";
import { type Box, emptyBox, extend, isEmptyBox } from "./box.ts";
import type { Crs } from "./crs.ts";
import type { Engine } from "./engine.ts";
import { distinctFields, type Field, freeName, type GeometryKind, type Value } from "./field.ts";
import { asMultiSql, hasTypeSql, headerFor, SCHEMA, SQL_TYPES } from "./geopackage.ts";
import { Layer, type Origin } from "./layer.ts";
import { Shape } from "./shape.ts";
import { quoted } from "./sql.ts";
import { Sqlite } from "./sqlite.ts";
import type { Statement } from "./statement.ts";
import { hasZ, typeCode, WKB_TYPES, wkbBox } from "./wkb.ts";

const TABLE = "layer";
const NO_BOX: Box = [NaN, NaN, NaN, NaN];
/** One run of the insert takes up to so many rows, values and bytes. */
const BATCH = { rows: 32, values: 500, bytes: 1 << 20 };
const CUSTOM_SRS = 100_000;
const EMPTY_LAYER_TYPES: Record<GeometryKind, number> = { point: 1, line: 5, polygon: 6, mixed: 0 };

/** Fields to copy from another layer: all of them, or those listed. */
export interface Copied {
  layer: Layer;
  fields?: readonly { name: string; as?: string }[];
}

export interface LayerSpec {
  name: string;
  crs?: Crs;
  /** What the layer is declared as if it stays empty. Undefined makes a plain table. */
  geometry: GeometryKind | undefined;
  copy?: readonly Copied[];
  add?: readonly Field[];
}

/** Writes a scratch layer. Copied attributes go from file to file inside SQLite, so no value is ever converted. */
export class LayerWriter {
  count = 0;
  private readonly path: string;
  private readonly database: Database;
  private readonly insert: Statement;
  /** Parameters for each row. */
  private readonly width: number;
  private readonly batchRows: number;
  private readonly waiting = { rows: 0, bytes: 0 };
  private readonly fidColumn: string;
  private readonly geometryColumn: string;
  private readonly srs: number;
  private readonly box = emptyBox();
  private boxes = new Float64Array(64);
  private readonly codes = new Set<number>();
  /** The last row that was written as a single part. */
  private lastSingle = 0;
  private readonly originFids: (number | null)[] = [];
  private readonly origin?: Origin;

  constructor(
    private readonly engine: Engine,
    private readonly spec: LayerSpec,
  ) {
    const { copy = [], add = [], crs } = spec;
    // A row with only some of the fields may stand for a whole group.
    this.origin = copy[0]?.fields ? undefined : copy[0]?.layer.origin;
    const wanted = [
      ...copy.flatMap(({ layer, fields }, source) =>
        (fields ?? layer.fields).map((field) => ({
          name: ("as" in field && field.as) || field.name,
          type: layer.field(field.name).type,
          sql: `source${source}.${quoted(layer.field(field.name).name)}`,
        })),
      ),
      ...add.map((field, index) => ({ ...field, sql: `batch.column${2 + copy.length + index}` })),
    ];
    const columns = distinctFields(wanted);
    for (const [index, { name }] of columns.entries()) {
      const first = wanted[index]!.name;
      if (name !== first) engine.report.note(`There was already a field ${first}, so the new one is called ${name}.`);
    }
    const names = columns.map(({ name }) => name);
    this.fidColumn = freeName("fid", names);
    this.geometryColumn = freeName("geom", names);
    this.srs = !crs ? -1 : crs.id?.startsWith("EPSG:") ? Number(crs.id.slice(5)) : CUSTOM_SRS;
    this.path = engine.disk.scratch("layer.gpkg");
    this.database = engine.sqlite.create(this.path);

    const joins = copy.map(({ layer }, source) => {
      this.database.exec(`ATTACH ? AS file${source}`, { bind: [Sqlite.address(layer.path)] });
      const table = `file${source}.${quoted(layer.table)} AS source${source}`;
      return `LEFT JOIN ${table} ON source${source}.${quoted(layer.fidColumn)} = batch.column${2 + source}`;
    });
    const definitions = [
      `${quoted(this.fidColumn)} INTEGER PRIMARY KEY`,
      ...(spec.geometry ? [`${quoted(this.geometryColumn)} GEOMETRY`] : []),
      ...columns.map(({ name, type }) => `${quoted(name)} ${SQL_TYPES[type]}`),
    ];
    const selected = ["NULL", ...(spec.geometry ? ["batch.column1"] : []), ...columns.map(({ sql }) => sql)];
    this.database.exec(`${SCHEMA} CREATE TABLE main.${TABLE} (${definitions.join(", ")}); BEGIN`);
    this.width = 1 + copy.length + add.length;
    this.batchRows = Math.min(BATCH.rows, Math.ceil(BATCH.values / this.width));
    const rows = Array(this.batchRows).fill(`(${Array(this.width).fill("?").join()})`);
    // SQLite plans a statement anew each time that a bare parameter is its limit.
    this.insert = engine.sqlite.prepare(
      this.database,
      `INSERT INTO main.${TABLE} SELECT ${selected.join(", ")} FROM (VALUES ${rows.join()}) AS batch ${joins.join(" ")} LIMIT ? + 0`,
    );
  }

  /** `fids` has the row to copy from each source, or null for none; `values` has the added fields. */
  add(geometry: Shape | Uint8Array | null, fids: readonly (number | null)[] = [], values: readonly Value[] = []): void {
    const wkb = geometry instanceof Shape ? geometry.wkb() : geometry;
    const { insert, srs, waiting, width } = this;
    if (1 + fids.length + values.length > width) throw new Error("A row has more values than its layer has fields");
    let parameter = 1 + waiting.rows * width;
    const box = wkb && wkbBox(wkb);
    if (!wkb || !box || isEmptyBox(box)) this.recordBox(NO_BOX);
    else {
      const code = typeCode(wkb);
      const isSingle = code % 1000 < 4;
      // What `settleType` would do to it later, at the cost of writing the row again.
      const asMulti = isSingle && this.codes.has(code + 3) && this.spec.geometry !== "mixed";
      insert.bindBytes(parameter, wkb, headerFor(box, srs, asMulti ? code + 3 : undefined));
      if (isSingle && !asMulti) this.lastSingle = this.count + 1;
      waiting.bytes += wkb.length;
      this.recordBox(box);
      extend(this.box, box[0], box[1], box[2], box[3]);
      this.codes.add(code);
    }
    for (const fid of fids) insert.bind(++parameter, fid);
    for (const value of values) insert.bind(++parameter, value);
    if (++waiting.rows === this.batchRows || waiting.bytes > BATCH.bytes) this.flush();
    if (this.origin) this.originFids.push(typeof fids[0] === "number" ? this.origin.fidOf(fids[0]) : null);
    this.count++;
  }

  finish(): Layer {
    const { database, spec, srs } = this;
    this.flush();
    this.insert.finalize();
    const extent = isEmptyBox(this.box) ? [null, null, null, null] : this.box;
    const contents = [TABLE, spec.geometry ? "features" : "attributes", TABLE, "", null, ...extent, srs];
    this.register("gpkg_contents", contents);
    if (spec.geometry) {
      const codes = [...this.codes];
      const [z, m] = [codes.some(hasZ), codes.some((code) => code > 2000)].map(Number);
      this.register("gpkg_geometry_columns", [TABLE, this.geometryColumn, this.settleType(), srs, z!, m!]);
    }
    const organization = srs === CUSTOM_SRS || !spec.crs ? "NONE" : "EPSG";
    const definition = spec.crs ? this.engine.proj.wkt1(spec.crs) : "undefined";
    this.register("gpkg_spatial_ref_sys", [spec.crs?.name ?? "Undefined", srs, organization, srs, definition, null]);
    database.exec("COMMIT");
    this.engine.sqlite.close(database);
    const layer = new Layer(this.engine, this.path, TABLE, spec.name, spec.crs);
    const { origin, originFids, count, box } = this;
    layer.written = { count, box, boxes: this.boxes.subarray(0, 4 * count) };
    layer.origin = origin && { id: origin.id, fidOf: (fid) => originFids[fid - 1] ?? null };
    return layer;
  }

  private flush(): void {
    this.insert.bind(this.batchRows * this.width + 1, this.waiting.rows);
    this.insert.run();
    this.waiting.rows = this.waiting.bytes = 0;
  }

  private register(table: string, cells: Value[]): void {
    this.database.exec(`INSERT INTO main.${table} VALUES (${cells.map(() => "?").join()})`, { bind: cells });
  }

  private recordBox(box: Box): void {
    if (4 * this.count === this.boxes.length) {
      const full = this.boxes;
      (this.boxes = new Float64Array(2 * full.length)).set(full);
    }
    for (let side = 0; side < 4; side++) this.boxes[4 * this.count + side] = box[side]!;
  }

  /** A layer has one type, so single parts become multipart where both occur. */
  private settleType(): string {
    const types = [...new Set([...this.codes].map((code) => code % 1000))].toSorted((a, b) => a - b);
    const [first = EMPTY_LAYER_TYPES[this.spec.geometry!], second] = types;
    if (second === undefined) return WKB_TYPES[first]!.toUpperCase();
    if (types.length > 2 || second !== first + 3 || first > 3) return "GEOMETRY";
    const column = quoted(this.geometryColumn);
    for (const code of [...this.codes].filter((each) => each % 1000 === first))
      this.database.exec(
        `UPDATE main.${TABLE} SET ${column} = ${asMultiSql(column, code)} WHERE ${quoted(this.fidColumn)} <= ${this.lastSingle} AND ${hasTypeSql(column, code)}`,
      );
    return WKB_TYPES[second]!.toUpperCase();
  }
}
