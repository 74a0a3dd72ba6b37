import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import { isEmptyBox } from "../../engine/box.ts";
import { WGS84 } from "../../engine/crs.ts";
import { type FieldType, freeName, type Value } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { hasZ, typeCode, WKB_TYPES } from "../../engine/wkb.ts";
import { asText, fitted, hasZone, type Limit } from "./fit.ts";
import type { WriteRequest } from "./writers.ts";

const GROUP_ROWS = 50_000;
const GROUP_BYTES = 32 * 2 ** 20;

type Cell = NonNullable<Value>;

const moment = (value: Cell) => Date.parse(hasZone(value) ? String(value) : `${String(value).replace(" ", "T")}Z`);

const COLUMNS: Record<FieldType, [Partial<SchemaElement>, (value: Cell) => unknown]> = {
  text: [{ type: "BYTE_ARRAY", converted_type: "UTF8", logical_type: { type: "STRING" } }, String],
  integer: [{ type: "INT64" }, (value) => BigInt(value as number)],
  real: [{ type: "DOUBLE" }, Number],
  boolean: [{ type: "BOOLEAN" }, Boolean],
  date: [{ type: "INT32", converted_type: "DATE", logical_type: { type: "DATE" } }, (value) => new Date(String(value))],
  datetime: [{ type: "INT64" }, (value) => BigInt(moment(value))],
  blob: [{ type: "BYTE_ARRAY" }, (value) => value],
};

const LIMITS: Limit[] = [
  asText(
    "date",
    "dates that cannot be",
    (value) => !/^\d{4}-\d\d-\d\d$/.test(String(value)) || Number.isNaN(Date.parse(String(value))),
  ),
  asText("datetime", "times that cannot be", (value) => Number.isNaN(moment(value))),
  {
    of: "datetime",
    when: (value) => /T.*[+-]/.test(String(value)),
    says: "keeps the moment and not its time zone, so UTC is used for",
  },
];

export function writeParquet({ engine, data, path }: WriteRequest<Layer>): void {
  const layer = fitted(engine, data, "GeoParquet", LIMITS);
  const names = layer.fields.map((field) => field.name);
  const schema = layer.fields.map(({ name, type }): SchemaElement => {
    const column: SchemaElement = { name, repetition_type: "OPTIONAL", ...COLUMNS[type][0] };
    if (type !== "datetime") return column;
    const zoned = new Set<boolean>();
    for (const { values } of layer.rows([name], false)) if (values[0]) zoned.add(hasZone(values[0]));
    if (zoned.size > 1) engine.report.note(`Some times in ${name} have a time zone, so the others are taken as UTC.`);
    return { ...column, logical_type: { type: "TIMESTAMP", unit: "MILLIS", isAdjustedToUTC: zoned.has(true) } };
  });
  const geometry = layer.geometry && freeName("geometry", names);
  if (geometry) schema.push({ name: geometry, type: "BYTE_ARRAY", repetition_type: "OPTIONAL" });

  const [file, buffer] = [engine.disk.create(path), new ByteWriter()];
  const writer = new ParquetWriter({
    writer: buffer,
    schema: [{ name: "root", num_children: schema.length }, ...schema],
  });
  const flush = () => {
    file.write(buffer.getBytes());
    buffer.index = 0;
  };
  const types = new Set<string>();
  let [group, bytes, done]: [unknown[][], number, number] = [[], 0, 0];
  const writeGroup = () => {
    const columnData = schema.map(({ name }, index) => ({
      name,
      data: group.map((row) => row[index]),
      statistics: name !== geometry,
    }));
    if (group.length > 0) void writer.write({ columnData, rowGroupSize: group.length });
    flush();
    [group, bytes] = [[], 0];
  };
  for (const { wkb, values } of layer.rows(names)) {
    engine.report.progress(done++ / layer.count);
    if (wkb) types.add(WKB_TYPES[typeCode(wkb) % 1000] + (hasZ(typeCode(wkb)) ? " Z" : ""));
    const cells = values.map((value, index) => (value === null ? null : COLUMNS[layer.fields[index]!.type][1](value)));
    bytes += (wkb?.length ?? 0) + 16 * cells.length;
    if (group.push([...cells, wkb]) === GROUP_ROWS || bytes > GROUP_BYTES) writeGroup();
  }
  writeGroup();
  if (geometry) {
    // No system at all stands for WGS 84, and null for an unknown one.
    const crs = layer.crs?.id === WGS84 ? undefined : layer.crs ? engine.proj.projJson(layer.crs) : null;
    const column = {
      encoding: "WKB",
      geometry_types: [...types],
      crs,
      bbox: isEmptyBox(layer.box) ? undefined : layer.box,
    };
    const geo = { version: "1.1.0", primary_column: geometry, columns: { [geometry]: column } };
    writer.kvMetadata = [{ key: "geo", value: JSON.stringify(geo) }];
  }
  void writer.finish();
  flush();
}
