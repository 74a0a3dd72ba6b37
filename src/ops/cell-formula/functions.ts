export interface CellFunction {
  /** The least and the most values that it takes. */
  takes: [number, number];
  /** A condition gives 1 or 0. One that keeps codes gives whole numbers for whole numbers. */
  gives?: "condition" | "codes";
  /** It is not called on a cell that has no data. Longer lists are folded, two at a time. */
  value(a: number, b: number): number;
}

const one = (value: CellFunction["value"], gives?: CellFunction["gives"]): CellFunction => ({
  takes: [1, 1],
  gives,
  value,
});
const two = (value: CellFunction["value"], gives?: CellFunction["gives"]): CellFunction => ({
  takes: [2, 2],
  gives,
  value,
});
const many = (value: CellFunction["value"]): CellFunction => ({ takes: [2, Infinity], gives: "codes", value });
const test = (holds: (a: number, b: number) => boolean) => two((a, b) => Number(holds(a, b)), "condition");

/** The signs and functions that look at nothing but their values. */
export const FUNCTIONS = new Map<string, CellFunction>(
  Object.entries({
    "+": two((a, b) => a + b, "codes"),
    "-": two((a, b) => a - b, "codes"),
    "*": two((a, b) => a * b, "codes"),
    "/": two((a, b) => a / b),
    "%": two((a, b) => a - b * Math.floor(a / b), "codes"),
    "^": two((a, b) => a ** b),
    "<": test((a, b) => a < b),
    "<=": test((a, b) => a <= b),
    ">": test((a, b) => a > b),
    ">=": test((a, b) => a >= b),
    "=": test((a, b) => a === b),
    "!=": test((a, b) => a !== b),
    and: test((a, b) => a !== 0 && b !== 0),
    or: test((a, b) => a !== 0 || b !== 0),
    not: one((a) => Number(a === 0), "condition"),
    abs: one(Math.abs, "codes"),
    round: one((a) => Math.sign(a) * Math.round(Math.abs(a)), "codes"),
    floor: one(Math.floor, "codes"),
    ceil: one(Math.ceil, "codes"),
    sqrt: one(Math.sqrt),
    exp: one(Math.exp),
    ln: one(Math.log),
    log10: one(Math.log10),
    sin: one(Math.sin),
    cos: one(Math.cos),
    tan: one(Math.tan),
    atan: one(Math.atan),
    radians: one((a) => (a * Math.PI) / 180),
    degrees: one((a) => (a * 180) / Math.PI),
    min: many(Math.min),
    max: many(Math.max),
    sum: many((a, b) => a + b),
  }),
);

/** Those that are built from others, or that can look past a cell with no data. */
export const SPECIAL = new Map<string, Pick<CellFunction, "takes" | "gives">>([
  ["mean", { takes: [2, Infinity] }],
  ["if", { takes: [2, 3], gives: "codes" }],
  ["isnull", { takes: [1, 1], gives: "condition" }],
  ["coalesce", { takes: [2, Infinity], gives: "codes" }],
]);
