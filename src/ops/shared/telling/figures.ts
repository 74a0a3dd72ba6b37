import type { Value } from "../../../engine/field.ts";
import { figure } from "../../../engine/wording.ts";
import type { FieldSummary } from "../../../workspace/dataset.ts";
import { sizeOf, unitFor, unitOfField } from "../../args/quantity.ts";
import { HECTARES, KILOMETRES, SQUARE_KILOMETRES, type Unit } from "../../args/unit.ts";
import { sayValue } from "../aggregate.ts";

/** Numbers that name and do not count, and so take no comma. */
const LABELS = /year|built|(^|[_ ])(yr|id|code|zip|no)$/i;

/** The unit in which so many metres or square metres read best. */
export const handyUnit = (base: Unit, value: number): Unit =>
  (base.kind === "area" ? [SQUARE_KILOMETRES, HECTARES] : [KILOMETRES]).find(({ size }) => value >= size) ?? base;

export const unitLabel = (field: FieldSummary): string | undefined => field.unit ?? unitOfField(field.name)?.label;

/** What a field or size is called in a sentence. */
export const figureName = ({ name, says }: FieldSummary): string => says ?? sizeOf(name) ?? name;

/** A value with its unit, where that is known. What was worked out is rounded, and what the file holds is not. */
export function sayFigure(value: Value, field: FieldSummary): string {
  if (typeof value !== "number") return sayValue(value, field);
  const size = sizeOf(field.name);
  if (size) {
    const unit = handyUnit(unitFor(size), value);
    return `${figure(value / unit.size, 4)} ${unit.label}`;
  }
  const number = field.says ? figure(value, 5) : sayValue(value, field, LABELS.test(field.name));
  const unit = unitLabel(field);
  return unit ? `${number}${unit === "%" ? "" : " "}${unit}` : number;
}
