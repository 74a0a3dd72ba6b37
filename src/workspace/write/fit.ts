import type { Engine } from "../../engine/engine.ts";
import type { Field, FieldType, Value } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { decodeWkb, encodeWkb, typeCode } from "../../engine/wkb.ts";
import { counted, listed } from "../../engine/wording.ts";

type Cell = NonNullable<Value>;

/** Something that a format cannot hold, and what is done about it. */
export interface Limit {
  of: FieldType;
  /** Whether a value is affected. Without it, all are. */
  when?: (value: Cell) => boolean;
  /** The type that the whole field takes, or null to leave it out. */
  becomes?: FieldType | null;
  change?: (value: Cell) => Value;
  /** What happened, to be followed by the names of the fields. */
  says: string;
}

export const NO_BINARY: Limit = { of: "blob", becomes: null, says: "holds no binary data, which leaves out" };

export const NO_INFINITY: Limit = {
  of: "real",
  when: (value) => !Number.isFinite(Number(value)),
  change: () => null,
  says: "has no infinite numbers, so those are left empty in",
};

export const NO_EMPTY_TEXT: Limit = {
  of: "text",
  when: (value) => value === "",
  says: "does not tell empty text from no value, which affects",
};

// oxlint-disable-next-line no-control-regex
const CONTROL_CODES = /[\0-\u0008\v\f\u000E-\u001F\uFFFE\uFFFF]/g;

export const NO_CONTROL_CODES: Limit = {
  of: "text",
  when: (value) => String(value).search(CONTROL_CODES) >= 0,
  change: (value) => String(value).replaceAll(CONTROL_CODES, ""),
  says: "cannot hold control characters, so they are removed from",
};

export const asText = (of: FieldType, what: string, when?: Limit["when"]): Limit => ({
  of,
  when,
  becomes: "text",
  says: `has no type for ${what}, so text is used for`,
});

export const hasZone = (moment: Cell): boolean => /T.*[Z+-]/.test(String(moment));

export interface Shapes {
  /** A feature without geometry cannot be written. */
  required?: boolean;
  /** M values can be. */
  measures?: boolean;
}

/** A layer within the limits of a format, whose name starts the note on each change. */
export function fitted(engine: Engine, layer: Layer, format: string, limits: Limit[], shapes: Shapes = {}): Layer {
  const names = layer.fields.map((field) => field.name);
  const possible = layer.fields.map((field) => limits.filter((limit) => limit.of === field.type));
  const met = possible.map((some) => new Set(some.filter((limit) => !limit.when)));
  let [shapeless, measured] = [0, false];
  for (const { wkb, values } of layer.rows(names)) {
    if (!wkb && shapes.required) shapeless++;
    if (wkb && !shapes.measures && typeCode(wkb) > 2000) measured = true;
    for (const [index, value] of values.entries()) {
      for (const limit of possible[index]!) if (value !== null && limit.when?.(value)) met[index]!.add(limit);
    }
  }
  const note = (text: string) => engine.report.note(`${format} ${text}.`);
  for (const limit of limits) {
    const affected = names.filter((_, index) => met[index]!.has(limit));
    if (affected.length > 0) note(`${limit.says} ${listed(affected)}`);
  }
  if (shapeless) note(`holds nothing without geometry, which leaves out ${counted(shapeless, "feature")}`);
  if (measured) note("holds no M values, so they are left out");
  const changes = met.map((some) => [...some].filter((limit) => limit.change || limit.becomes !== undefined));
  if (!shapeless && !measured && changes.every((some) => some.length === 0)) return layer;

  const kept = layer.fields.flatMap((field, index): (Field & { index: number })[] => {
    const type = changes[index]!.find((limit) => limit.becomes !== undefined)?.becomes;
    return type === null ? [] : [{ name: field.name, type: type ?? field.type, index }];
  });
  const writer = engine.derive(layer, { copy: [], add: kept });
  for (const { wkb, values } of layer.rows(names)) {
    if (!wkb && shapes.required) continue;
    const cells = kept.map(({ index, type }) => {
      let value: Value = values[index]!;
      for (const limit of changes[index]!) {
        if (value !== null && limit.change && (limit.when?.(value) ?? true)) value = limit.change(value);
      }
      return value !== null && type === "text" ? String(value) : value;
    });
    writer.add(wkb && measured ? encodeWkb(decodeWkb(wkb)) : wkb, [], cells);
  }
  return writer.finish();
}
