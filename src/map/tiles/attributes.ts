import type { FieldType, Value } from "../../engine/field.ts";
import { counted } from "../../engine/wording.ts";

const LONGEST_TEXT = 2000;

export interface Place {
  longitude: number;
  latitude: number;
  zoom: number;
}

/** What lies at a place: a feature's fields or a cell's bands. A missing value is null. */
export interface Attributes {
  fid?: number;
  rows: [name: string, text: string | null][];
}

/** Numbers stay unmarked, because many are years and codes. */
export function valueText(value: Value, type: FieldType): string | null {
  if (value === null) return null;
  if (value instanceof Uint8Array) return counted(value.length, "byte");
  if (type === "boolean") return value ? "true" : "false";
  const text = String(typeof value === "number" && !Number.isInteger(value) ? +value.toPrecision(12) : value);
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}
