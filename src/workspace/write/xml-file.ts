import type { Geometry } from "geojson";
import { WGS84 } from "../../engine/crs.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Field, Value } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { decodeWkb, moveWkb } from "../../engine/wkb.ts";

export const escaped = (text: string): string =>
  text.replaceAll(/[&<>"\r]/g, (letter) => `&#${letter.codePointAt(0)};`);

/** Nothing for no value. */
export const element = (name: string, value: Value | undefined): string =>
  value === null || value === undefined ? "" : `<${name}>${escaped(String(value))}</${name}>`;

/** Starts an XML file, and gives the function that adds a line to it. */
export function xmlFile(engine: Engine, path: string): (line: string) => void {
  const [file, encoder] = [engine.disk.create(path), new TextEncoder()];
  const put = (line: string) => file.write(encoder.encode(`${line}\n`));
  put('<?xml version="1.0" encoding="UTF-8"?>');
  return put;
}

/** Where the first text field with one of these names is among the fields, or -1. */
export const textFieldAt = (fields: readonly Field[], names: RegExp): number =>
  fields.findIndex(({ name, type }) => type === "text" && names.test(name));

/** The features in WGS 84, with the values of all fields. */
export function* featuresInDegrees(engine: Engine, layer: Layer): Generator<[Geometry | null, Value[]]> {
  if (layer.knownCrs.id !== WGS84) engine.report.note("Reprojected to WGS 84, which is what this format holds.");
  const move = engine.proj.move(layer.knownCrs, engine.proj.wgs84);
  let done = 0;
  for (const { wkb, values } of layer.rows(layer.fields.map((field) => field.name))) {
    engine.report.progress(done++ / layer.count);
    yield [wkb && decodeWkb(moveWkb(wkb, move)), values];
  }
}
