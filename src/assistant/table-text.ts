import type { Value } from "../engine/field.ts";
import { counted, figure } from "../engine/wording.ts";
import type { AnswerTable, Column } from "../ops/answer.ts";

const MOST_DECIMALS = 6;
const LABEL_WORDS = /(^| )(year|yr|\w*id|\w*code|zip|fips|no|nr|ref|phone|epsg)( |$)/;

/** Whether a field's numbers name things, as years and ids do, and are no amounts. */
export function namesThings(field: string): boolean {
  const words = field.replaceAll(/(?<=\p{Ll})(?=\p{Lu})|\P{L}+/gu, " ");
  return LABEL_WORDS.test(words.toLowerCase());
}

export const headingOf = ({ name, unit }: Column): string =>
  unit && !name.endsWith(`_${unit}`) ? `${name} (${unit})` : name;

export const isCutShort = ({ rows, total }: AnswerTable): boolean => rows.length < total;

/** The decimals at which a column lines up, and its smallest figure still has three digits. */
function decimalsOf(numbers: readonly number[]): number | undefined {
  for (let decimals = 0; decimals <= MOST_DECIMALS; decimals++)
    if (numbers.every((number) => +number.toFixed(decimals) === number)) return decimals;
  const powers = numbers.filter(Boolean).map((number) => Math.floor(Math.log10(Math.abs(number))));
  const decimals = Math.max(0, 5 - Math.max(...powers), 2 - Math.min(...powers));
  return decimals <= MOST_DECIMALS ? decimals : undefined;
}

/** The texts of one column's cells. Null stays null. */
export function columnTexts({ columns, rows, chart }: AnswerTable, index: number): (string | null)[] {
  const { name, type, unit } = columns[index]!;
  const values = rows.map((row) => row[index] ?? null);
  const numbers = values.filter((value): value is number => Number.isFinite(value));
  const decimals = decimalsOf(numbers);
  const yearLike = numbers.length > 0 && numbers.every((number) => number >= 1700 && number <= 2100);
  const isAmount = unit !== undefined || index === chart?.figure || decimals !== 0;
  const useGrouping = isAmount || !(namesThings(name) || yearLike || index === chart?.label);
  const format = new Intl.NumberFormat("en-US", {
    useGrouping,
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
  const textOf = (value: Value) => {
    if (value === null || typeof value === "string") return value;
    if (value instanceof Uint8Array) return counted(value.length, "byte");
    if (type === "boolean") return String(Boolean(value));
    return decimals === undefined ? figure(value) : format.format(value);
  };
  return values.map(textOf);
}
