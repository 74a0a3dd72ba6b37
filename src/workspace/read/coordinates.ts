import type { Crs } from "../../engine/crs.ts";
import type { Engine } from "../../engine/engine.ts";
import { type Field, isNumeric } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { encodeWkb } from "../../engine/wkb.ts";
import { counted } from "../../engine/wording.ts";
import type { OpenRequest } from "./reader.ts";
import { shapesFrom, wktField } from "./wkt-column.ts";

const LONGITUDE =
  /^(decimal ?)?(lon|lng|long|longitude?|longitudine|l(ä|ae)nge(ngrad)?|lengtegraad)( ?(dd|deg\w*|wgs ?84))?$/;
const LATITUDE = /^(decimal ?)?(lat|latitude?|latitudine|breite(ngrad)?|breedtegraad)( ?(dd|deg\w*|wgs ?84))?$/;
const EASTING = /^((point |utm )?x( ?coord\w*)?|coord x|(utm )?easting|rechtswert|ostwert)$/;
const NORTHING = /^((point |utm )?y( ?coord\w*)?|coord y|(utm )?northing|hochwert|nordwert)$/;

export interface CoordinateFields {
  x: string;
  y: string;
  /** Whether their names say that they are longitude and latitude. */
  degrees: boolean;
}

export function coordinateFields(fields: readonly Field[]): CoordinateFields | undefined {
  const plain = (name: string) =>
    name
      .toLowerCase()
      .replaceAll(/[^\p{L}\d]+/gu, " ")
      .trim();
  const find = (pattern: RegExp) => fields.find((field) => isNumeric(field) && pattern.test(plain(field.name)))?.name;
  const [longitude, latitude, x, y] = [LONGITUDE, LATITUDE, EASTING, NORTHING].map(find);
  if (longitude && latitude) return { x: longitude, y: latitude, degrees: true };
  return x && y ? { x, y, degrees: false } : undefined;
}

/** A point for each row. A row without a usable position stays, with no geometry. */
export function pointsFrom(engine: Engine, table: Layer, x: string, y: string, crs: Crs | undefined): Layer {
  const writer = engine.derive(table, { crs, geometry: "point" });
  let [missing, impossible, atOrigin] = [0, 0, 0];
  for (const { fid, values } of table.rows([x, y], false)) {
    const coordinates = values.map(Number);
    const [east = 0, north = 0] = coordinates;
    let wkb: Uint8Array | null = null;
    if (values.includes(null)) missing++;
    else if (crs?.geographic && (Math.abs(east) > 360 || Math.abs(north) > 90)) impossible++;
    else wkb = encodeWkb({ type: "Point", coordinates });
    if (wkb && east === 0 && north === 0) atOrigin++;
    writer.add(wkb, [fid]);
  }
  const note = (count: number, text: string) =>
    count && engine.report.note(`${table.name} has ${counted(count, "row")} ${text}.`);
  note(missing, "with no coordinates, and so no point");
  note(impossible, `with no point, as ${x} and ${y} cannot be a longitude and a latitude there. They may be swapped`);
  note(atOrigin, "at 0, 0, which often stands for an unknown place");
  return writer.finish();
}

/** A table with a column of shapes is a layer, and so is one whose columns are named as coordinates. */
export function placeRows(request: OpenRequest, table: Layer): Layer {
  const { engine, facts } = request;
  const shapes = wktField(table);
  if (shapes) return shapesFrom(request, table, shapes);
  const found = coordinateFields(table.fields);
  if (!found) return table;
  const { x, y, degrees } = found;
  const crs = engine.proj.declared(facts.crs) ?? (degrees ? engine.proj.wgs84 : undefined);
  engine.report.note(
    `The points of ${table.name} come from ${x} and ${y}${degrees && !facts.crs ? ", taken as WGS 84" : ""}.`,
  );
  return pointsFrom(engine, table, x, y, crs);
}
