import type { Engine } from "../../engine/engine.ts";
import type { Field, Value } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import type { Copied, LayerWriter } from "../../engine/layer-writer.ts";
import { sameName } from "../args/fields.ts";

/** Ways to say "column". */
export const COLUMNS = "(field|fields|column|columns|attribute|attributes|col|cols)";

/** Each row is still the same feature, so it can be selected. */
function rowForRow(input: Layer, writer: LayerWriter, valuesOf: (fid: number) => Value[]): Layer {
  const fids: number[] = [];
  for (const { fid, wkb } of input.rows()) {
    writer.add(wkb, [fid], valuesOf(fid));
    fids.push(fid);
  }
  const layer = writer.finish();
  const { origin } = input;
  layer.origin = origin && { id: origin.id, fidOf: (fid) => origin.fidOf(fids[fid - 1]!) };
  return layer;
}

/** Every row of a layer, with only these fields. */
export function withFields(engine: Engine, input: Layer, fields: Copied["fields"]): Layer {
  const writer = engine.derive(input, { copy: [{ layer: input, fields }] });
  return rowForRow(input, writer, () => []);
}

export const without = <Item extends Field>(fields: readonly Item[], gone: readonly Field[]): Item[] =>
  fields.filter((field) => !gone.some(({ name }) => sameName(name, field.name)));

/** Every row of a layer, with more fields at the end. They take the place of any that have the same name. */
export function withAdded(
  engine: Engine,
  input: Layer,
  add: readonly Field[],
  valuesOf: (fid: number) => Value[],
): Layer {
  const writer = engine.derive(input, { copy: [{ layer: input, fields: without(input.fields, add) }], add });
  return rowForRow(input, writer, valuesOf);
}
