import type { Field, Value } from "../engine/field.ts";

export interface Column extends Field {
  /** Such as "km". */
  unit?: string;
}

export interface AnswerTable {
  /** Fit for a file name. */
  name: string;
  columns: Column[];
  rows: Value[][];
  /** How many rows there are in all. More than `rows` holds, if it was cut short. */
  total: number;
  /** For a grouped answer: which column names the groups, and which holds the figure to chart. */
  chart?: { label: number; figure: number };
}

/** What code has worded from the data. */
export interface Answer {
  text?: string;
  table?: AnswerTable;
}
