import { z } from "zod/mini";
import type { Arg } from "../define.ts";
import { Problem } from "../scope.ts";
import { choice } from "./simple.ts";
import { itemsOf } from "./words.ts";

/** What can be said of the cells in a zone, each with its other names. The first is its name in a sentence. */
export const CELL_STATISTICS = {
  mean: ["mean", "average", "avg"],
  median: ["median"],
  sum: ["sum", "total"],
  min: ["minimum", "lowest", "smallest"],
  max: ["maximum", "highest", "largest", "peak"],
  range: ["range"],
  count: ["cell count", "pixel count", "number of cells", "number of pixels"],
  std: ["standard deviation", "stdev", "stddev", "std dev"],
  majority: ["majority", "mode", "most common", "commonest", "most frequent", "dominant"],
};

export type CellStatistic = keyof typeof CELL_STATISTICS;

/** One or more of them. */
export function cellStatistics(about: string): Arg<CellStatistic[], CellStatistic[]> {
  const one = choice(about, CELL_STATISTICS);
  return {
    about,
    type: z.array(one.type),
    schema: (scope) => ({ type: "array", items: one.schema(scope), minItems: 1 }),
    control: () => ({ kind: "several", options: Object.keys(CELL_STATISTICS) }),
    check(values) {
      if (values.length === 0) throw new Problem("Name at least one statistic, such as the mean.");
      return [...new Set(values)];
    },
    bind: (words, scope) =>
      itemsOf(words).map((item) => one.bind(item.replace(/ (cell |pixel )?values?$/i, ""), scope)),
    toWords: (values) => values.join(", "),
    question: (scope) => one.question(scope),
  };
}
