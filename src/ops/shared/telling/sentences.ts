import type { Layer } from "../../../engine/layer.ts";
import { counted, figure, listed } from "../../../engine/wording.ts";
import type { FieldSummary } from "../../../workspace/dataset.ts";
import type { Source, Subject } from "../../scope.ts";
import type { Ranked } from "../rank-rows.ts";
import { figureName, sayFigure } from "./figures.ts";
import { keysOf, rowName } from "./row-names.ts";
import { rowWord, sayCount, thereAre } from "./subject.ts";

/** Up to so many rows are named in a sentence. */
const MOST_SAID = 12;

export const UNCUT = "That adds up whole features: none was cut at the edge.";

const SUPERLATIVES: Record<string, [string, string]> = {
  $area: ["smallest", "largest"],
  $length: ["shortest", "longest"],
};

export interface Telling {
  layer: Layer;
  source: Source;
  subject: Subject;
  /** All that are in question, in order. */
  rows: readonly Ranked[];
}

const nameOf = ({ layer, source }: Telling, { fid }: Ranked) => rowName(layer, source, fid);

const withValue = (telling: Telling, row: Ranked, by: FieldSummary) =>
  `${nameOf(telling, row)} (${sayFigure(row.value, by)})`;

function howMany({ rows, source, subject }: Telling): string {
  const keys = source.grouped?.keys ?? [];
  return keys.length > 0 ? counted(rows.length, "group") : sayCount(rows.length, subject, rowWord(source));
}

/** "There are 2 wells where depth is above 40: B and C." */
export function sayFound(telling: Telling): string {
  const { rows, source, subject } = telling;
  const named = rows.length > 0 && rows.length <= MOST_SAID && keysOf(source).length > 0;
  const names = named ? `: ${listed(rows.map((row) => nameOf(telling, row)))}` : "";
  return `${thereAre(rows.length, subject, rowWord(source))}${names}.`;
}

/** "The largest of the 12 reserves is Elm Wood, at 4.2 km²." */
export function sayTop(telling: Telling, by: FieldSummary, descending: boolean, limit: number): string {
  const filled = telling.rows.filter(({ value }) => value !== null);
  if (telling.rows.length === 0) return sayFound(telling);
  const among = `the ${howMany(telling)}`;
  if (filled.length === 0) return `None of ${among} has a value for ${figureName(by)}.`;
  const superlative = SUPERLATIVES[by.name]?.[Number(descending)];
  const ends = by.type.startsWith("date") ? ["earliest", "latest"] : ["lowest", "highest"];
  const quality = `the ${ends[Number(descending)]} ${figureName(by)}`;
  if (limit === 1) {
    const winners = filled.filter(({ value }) => value === filled[0]!.value);
    const names = winners.slice(0, MOST_SAID).map((row) => nameOf(telling, row));
    if (winners.length > MOST_SAID) names.push(`${figure(winners.length - MOST_SAID)} more`);
    const [who, value] = [listed(names, "and", Infinity), sayFigure(filled[0]!.value, by)];
    if (winners.length > 1)
      return `Of ${among}, ${who} tie for ${superlative ? `the ${superlative}` : quality}, at ${value}.`;
    return superlative
      ? `The ${superlative} of ${among} is ${who}, at ${value}.`
      : `Of ${among}, ${who} has ${quality}, at ${value}.`;
  }
  const top = filled.slice(0, limit);
  const opening = superlative
    ? `The ${figure(top.length)} ${superlative} of ${among}`
    : `Of ${among}, the ${figure(top.length)} with ${quality}`;
  return top.length > MOST_SAID
    ? `${opening} run from ${withValue(telling, top[0]!, by)} to ${withValue(telling, top.at(-1)!, by)}.`
    : `${opening} ${top.length === 1 ? "is" : "are"} ${listed(top.map((row) => withValue(telling, row, by)))}.`;
}

/** One figure for each row: all of them if they are few, or else both ends. */
export function sayEach(telling: Telling, by: FieldSummary): string {
  const { rows, source } = telling;
  const filled = rows.filter(({ value }) => value !== null);
  if (filled.length === 0) return sayTop(telling, by, true, 1);
  const keys = source.grouped?.keys ?? [];
  const each =
    keys.length > 0 ? `by ${listed(keys)}` : `for ${rows.length > 1 ? "each of " : ""}the ${howMany(telling)}`;
  const opening = `The ${figureName(by)} ${each}`;
  if (rows.length <= MOST_SAID) return `${opening}: ${listed(rows.map((row) => withValue(telling, row, by)))}.`;
  const groups = keys.length > 0 ? `, over ${howMany(telling)}` : "";
  return `${opening} runs from ${withValue(telling, filled[0]!, by)} to ${withValue(telling, filled.at(-1)!, by)}${groups}.`;
}
