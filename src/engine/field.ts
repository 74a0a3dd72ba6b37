export type FieldType = "text" | "integer" | "real" | "boolean" | "date" | "datetime" | "blob";

export interface Field {
  name: string;
  type: FieldType;
}

/** A cell as a GeoPackage stores it: booleans are 0 and 1, and dates are ISO text. */
export type Value = string | number | bigint | Uint8Array | null;

export type GeometryKind = "point" | "line" | "polygon" | "mixed";

export const isNumeric = (field: Field): boolean => field.type === "integer" || field.type === "real";

/** The name itself, or the first of name_2, name_3 and so on that is not taken. Letter case makes no difference. */
export function freeName(name: string, taken: Iterable<string>, maxLength = Infinity): string {
  const lower = new Set(Array.from(taken, (other) => other.toLowerCase()));
  for (let number = 1; ; number++) {
    const suffix = number === 1 ? "" : `_${number}`;
    const candidate = name.slice(0, maxLength - suffix.length) + suffix;
    if (!lower.has(candidate.toLowerCase())) return candidate;
  }
}

/** The fields, with later ones renamed where a name comes twice. */
export function distinctFields<Item extends Field>(fields: readonly Item[]): Item[] {
  const names: string[] = [];
  return fields.map((field) => {
    names.push(freeName(field.name, names));
    return { ...field, name: names.at(-1)! };
  });
}

/** A time is taken as it is written. In UTC, an evening could fall on the next day. */
export const withoutZone = (time: string): string => time.replace(/(?<=:\d\d(?:\.\d+)?)(Z|[+-]\d\d:?\d\d)$/, "");
