import { z } from "zod/mini";
import { listed } from "../../engine/wording.ts";
import type { Arg } from "../define.ts";
import { Problem } from "../scope.ts";
import { LENGTH_UNITS, withUnitsRespelt } from "./distance.ts";
import { withoutArticle } from "./words.ts";

export interface Unit {
  /** As a plan states it, and as it ends a field's name: "ha", "km2", "mi". */
  symbol: string;
  /** As it follows a figure: "ha", "km²", "acres". */
  label: string;
  kind: "length" | "area";
  /** In metres or square metres. Divide by it to get a figure in this unit. */
  size: number;
  /** The ways to write it, as a pattern. */
  words: string;
}

const LENGTHS = LENGTH_UNITS.map(({ symbol, metres, words }): Unit => ({
  symbol,
  label: symbol,
  kind: "length",
  size: metres,
  words,
}));

function squareOf(length: string): Unit {
  const { symbol, size, words } = LENGTHS.find((unit) => unit.symbol === length)!;
  return {
    symbol: `${symbol}2`,
    label: `${symbol}²`,
    kind: "area",
    size: size ** 2,
    words: `(?:square|sq\\.?)[ _-]?(?:${words})|(?:${words})(?: ?\\^?2|²| squared?| sq)`,
  };
}

const AREAS: Unit[] = [
  squareOf("m"),
  { symbol: "ha", label: "ha", kind: "area", size: 10_000, words: "ha|hectares?" },
  squareOf("km"),
  { symbol: "acres", label: "acres", kind: "area", size: 4046.8564224, words: "ac|acres?|acreage" },
  ...["mi", "ft", "ftUS", "yd"].map(squareOf),
];

// Areas come first, because "square miles" holds "miles".
const UNITS = [...AREAS, ...LENGTHS];

/** The unit that some words name, as "square km" or "miles". */
export function unitNamed(words: string): Unit | undefined {
  const plain = withoutArticle(words).replace(/^in /i, "");
  return UNITS.find((unit) => new RegExp(`^(?:${unit.words})\\.?$`, "i").test(plain));
}

export const METRES = unitNamed("m")!;
export const KILOMETRES = unitNamed("km")!;
export const SQUARE_METRES = unitNamed("m2")!;
export const HECTARES = unitNamed("ha")!;
export const SQUARE_KILOMETRES = unitNamed("km2")!;

/** A field's name with its unit, as "area_ha". */
export const withUnit = (name: string, unit: Unit): string => `${name}_${unit.symbol}`;

/** The units that a text names anywhere in it. */
export function unitsIn(text: string): Unit[] {
  let rest = text;
  return UNITS.filter((unit) => {
    const before = rest;
    rest = rest.replaceAll(new RegExp(`(?<![a-z])(?:${unit.words})(?![a-z])`, "gi"), "|");
    return rest !== before;
  });
}

function unitArg(about: string, units: readonly Unit[], what: string): Arg<string, Unit> {
  const symbols = units.map((unit) => unit.symbol);
  const known = (words: string) => {
    const unit = unitNamed(words);
    if (unit && units.includes(unit)) return unit;
    throw new Problem(`"${words}" is not a unit of ${what}. Use ${listed(symbols, "or", symbols.length)}.`);
  };
  return {
    about,
    type: z.string(),
    schema: () => ({ type: "string", enum: symbols }),
    control: () => ({ kind: "select", options: symbols }),
    check: known,
    bind: (words) => known(withUnitsRespelt(words)).symbol,
    question: () => ({ text: `${about}?`, options: symbols.slice(0, 8) }),
  };
}

export const areaUnit = (about: string): Arg<string, Unit> => unitArg(about, AREAS, "area");

export const lengthUnit = (about: string): Arg<string, Unit> => unitArg(about, LENGTHS, "length");

/** For an operation that measures lengths or areas, whichever its data calls for. Look at the unit's `kind`. */
export const anyUnit = (about: string): Arg<string, Unit> => unitArg(about, UNITS, "length or area");
