import { asStored } from "../shared/cells.ts";
import { FUNCTIONS } from "./functions.ts";
import { isCondition, type Term } from "./parse.ts";

/** A band that a formula reads. Its cells are replaced for each window. */
export interface Operand {
  type: string;
  cells: Float64Array;
}

type Cell = (index: number) => number;

/** A function from a cell's place in the window to its value. `onFault` hears of sums that have no answer. */
export function evaluator(formula: Term, operands: readonly Operand[], onFault: () => void): Cell {
  const folded = (call: string, [first, ...rest]: Cell[]): Cell => {
    const known = FUNCTIONS.get(call)!;
    const applied = (a: number, b: number) => {
      if (Number.isNaN(a) || Number.isNaN(b)) return NaN;
      const result = known.value(a, b);
      if (Number.isFinite(result)) return result;
      onFault();
      return NaN;
    };
    if (rest.length === 0) return (index) => applied(first!(index), 0);
    return rest.reduce((left, right) => (index) => applied(left(index), right(index)), first!);
  };
  const cellOf = (term: Term): Cell => {
    if ("number" in term) return () => term.number;
    if ("mention" in term) {
      const operand = operands[term.mention]!;
      return (index) => operand.cells[index]!;
    }
    const compared = isCondition(term) ? term.of.find((part) => "mention" in part) : undefined;
    const type = compared ? operands[compared.mention]!.type : "";
    const parts = term.of.map((part) => cellOf("number" in part ? { number: asStored(part.number, type) } : part));
    const [a, b, c] = parts as [Cell, Cell, Cell?];
    switch (term.call) {
      case "mean": {
        const total = folded("sum", parts);
        return (index) => total(index) / parts.length;
      }
      case "isnull":
        return (index) => Number(Number.isNaN(a(index)));
      case "coalesce":
        return parts.reduce((left, right) => (index) => {
          const value = left(index);
          return Number.isNaN(value) ? right(index) : value;
        });
      case "if":
        return (index) => {
          const holds = a(index);
          return Number.isNaN(holds) ? NaN : holds ? b(index) : (c?.(index) ?? NaN);
        };
      default:
        return folded(term.call, parts);
    }
  };
  return cellOf(formula);
}
