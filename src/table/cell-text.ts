import type { FieldType, Value } from "../engine/field.ts";
import { counted } from "../engine/wording.ts";

const LONGEST_TEXT = 500;
export const SHOWN_DIGITS = 12;

/** A missing value stays null. Numbers stay unmarked, because many are years and codes. */
export function cellText(value: Value, type: FieldType): string | null {
  if (value === null) return null;
  if (value instanceof Uint8Array) return counted(value.length, "byte");
  if (type === "boolean" && typeof value === "number") return value ? "true" : "false";
  const rounded = typeof value === "number" && !Number.isInteger(value);
  const text = String(rounded ? +value.toPrecision(SHOWN_DIGITS) : value);
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}
