import type { Layer } from "../../../engine/layer.ts";
import type { FieldSummary } from "../../../workspace/dataset.ts";
import { termsOf } from "../../args/words.ts";
import type { Source } from "../../scope.ts";
import { sayValue } from "../aggregate.ts";
import { rowWord, subjectOf } from "./subject.ts";

/** The field most likely to tell one row from another. */
export function nameField(fields: readonly FieldSummary[], layerName = "", count = 0): FieldSummary | undefined {
  const texts = fields.filter(({ type }) => type === "text");
  const own = termsOf(layerName);
  const isOwn = (name: string) => termsOf(name).some((term) => own.includes(term));
  const isName = (name: string) => /name|title|label/i.test(name);
  return (
    texts.find(({ name }) => /^(name|title|label)$/i.test(name)) ??
    texts.find(({ name }) => isName(name) && isOwn(name)) ??
    texts.find(({ name }) => isName(name)) ??
    texts.find(({ name }) => termsOf(name).every((term) => own.includes(term))) ??
    texts.find(({ values }) => !values || values.length >= count) ??
    fields.find(({ name }) => /(^|[_ ])(id|code|no|number)$/i.test(name)) ??
    texts[0]
  );
}

/** The fields that name a source's rows: those that it was grouped by, or else its own name-like one. */
export function keysOf(source: Source): FieldSummary[] {
  const { fields, grouped, dataset = source.origin } = source;
  if (grouped?.keys.length) return fields.filter(({ name }) => grouped.keys.includes(name));
  // A field that was joined on names the other layer's features.
  const own = fields.filter(({ name }) => dataset?.fields.some((field) => field.name === name));
  const named = nameField(own.length > 0 ? own : fields, subjectOf(source).name, dataset?.count);
  return named ? [named] : [];
}

/** A row as a sentence calls it. */
export function rowName(layer: Layer, source: Source, fid: number): string {
  const keys = keysOf(source);
  const { values } = layer.row(
    fid,
    keys.map(({ name }) => name),
  )!;
  if (!source.grouped?.keys.length && values.every((value) => value === null || value === ""))
    return `${rowWord(source)} ${layer.origin?.fidOf(fid) ?? fid}`;
  return keys
    .map((key, index) => {
      const value = values[index]!;
      if (value === null || value === "") return `no ${key.name}`;
      const text = sayValue(value, key, true);
      return /^-?[\d.]+$|^(true|false)$/.test(text) ? `${key.name} ${text}` : text;
    })
    .join(" / ");
}
