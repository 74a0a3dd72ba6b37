import { baseName } from "../../workspace/paths.ts";
import { Problem } from "../scope.ts";

/** A raster as it was written. Without `words`, it is a band of a raster that is named elsewhere. */
export interface Mention {
  kind: "raster";
  words?: string;
  band?: string;
}

export type Token = Mention | { kind: "number" | "function" | "sign"; value: string };

/** Each sign with the ways to write it. Longer ones come first. */
const SIGNS = Object.entries({
  "^": String.raw`\^|\*\*|to the power of`,
  "*": String.raw`\*|×|times|multiplied by`,
  "/": "/|÷|divided by",
  "+": String.raw`\+|plus`,
  "-": "-|−|–|minus",
  "%": "%(?= ?[\\d(])|mod",
  "<=": "<=|≤|(?:is |are )?at most",
  ">=": ">=|≥|(?:is |are )?at least",
  "!=": "!=|<>|≠|is not",
  "<": "<|(?:is |are )?(?:(?:less|lower) than|below|under)",
  ">": ">|(?:is |are )?(?:(?:greater|more|higher) than|above|over(?= -?[\\d.]))|exceeds",
  "=": "==?|equals|is(?: equal to)?",
  and: "&&?|and",
  or: String.raw`\|\|?|or`,
  not: "not",
  nodata: "no[ -]?data|null|nan",
  "(": String.raw`\(`,
  ")": String.raw`\)`,
  ",": ",",
}).map(([sign, ways]) => [sign, new RegExp(`^(?:${ways})(?!(?<=\\p{L})[\\p{L}\\d_])`, "iu")] as const);

const NUMBER = /^(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?(?![\p{L}\d_.]|-y(?:ea)?r\b(?!\.))/iu;
const LONE_BAND =
  /^(?:(?:b|band ?)(\d+)|(nir|red ?edge|red|green|blue|swir[12]?))(?![\p{L}\d_.])(?! (?!(?:minus|plus|times|divided|is|and|or)\b)\p{L})/iu;
const BAND_OF = /^band (\d+) (?:of|in|from) /i;
const BAND_AFTER = /^(?: ?\[([^\]]+)\]|@(\d+)| band (\d+))/i;
/** A hyphen between letters is part of a name, and no minus. */
const WORD = /^ ?[\p{L}\d_$][\p{L}\p{M}\d_.'’]*(?:-\p{L}[\p{L}\p{M}\d_.]*)*/u;

type Found = [length: number, token: Token];

function signAt(text: string): Found | undefined {
  for (const [value, pattern] of SIGNS) {
    const [said] = pattern.exec(text) ?? [];
    if (said) return [said.length, { kind: "sign", value }];
  }
  return undefined;
}

/** A name that is known to the letter, which may hold spaces and signs. */
const knownAt = (text: string, names: readonly string[]): string | undefined =>
  names.find(
    (name) =>
      text.slice(0, name.length).toLowerCase() === name.toLowerCase() && !/^[\p{L}\d_.]/u.test(text.slice(name.length)),
  );

function wordsAt(text: string): string {
  let end = 0;
  for (let word; (word = WORD.exec(text.slice(end))?.[0]); end += word.length) {
    if (signAt(text.slice(end).trimStart()) || BAND_AFTER.test(text.slice(end))) break;
  }
  return text.slice(0, end);
}

function mentionAt(text: string, names: readonly string[]): Found | undefined {
  const [lead = "", leadBand] = BAND_OF.exec(text) ?? [];
  const rest = text.slice(lead.length);
  const [quoted, inside] = /^["“]((?:[^"”]|"")+)["”]/.exec(rest) ?? [];
  const said = quoted ?? knownAt(rest, names) ?? wordsAt(rest);
  if (!said) return undefined;
  const [tail = "", ...bands] = BAND_AFTER.exec(rest.slice(said.length)) ?? [];
  const [, words = said, innerBand] = /^(.+?)(?:@(\d+))?$/.exec(inside?.replaceAll('""', '"') ?? "") ?? [];
  const band = leadBand ?? innerBand ?? bands.find(Boolean);
  return [lead.length + said.length + tail.length, { kind: "raster", words, band }];
}

function valueAt(text: string, names: readonly string[]): Found | undefined {
  if (knownAt(text, names)) return mentionAt(text, names);
  const [number] = NUMBER.exec(text) ?? [];
  if (number) return [number.length, { kind: "number", value: number }];
  const [call, name] = /^(\w+) ?(?=\()/.exec(text) ?? [];
  if (call && !signAt(text)) return [call.length, { kind: "function", value: name!.toLowerCase() }];
  const [lone, ...bands] = LONE_BAND.exec(text) ?? [];
  return lone ? [lone.length, { kind: "raster", band: bands.find(Boolean) }] : mentionAt(text, names);
}

/** `refs` are the rasters that there are. Nothing is looked up yet. */
export function tokenize(formula: string, refs: readonly string[]): Token[] {
  const names = refs.flatMap((ref) => [ref, baseName(ref)]).toSorted((a, b) => b.length - a.length);
  const tokens: Token[] = [];
  for (let text = formula.trim(); text;) {
    const last = tokens.at(-1);
    const valueDue = !last || (last.kind === "sign" && last.value !== ")" && last.value !== "nodata");
    const found = (valueDue ? valueAt(text, names) : undefined) ?? signAt(text);
    if (!found)
      throw new Problem(
        `I could not read the formula from "${text}" on. Write it like (a.tif - b.tif) * 2, with no units.`,
      );
    tokens.push(found[1]);
    text = text.slice(found[0]).trimStart();
  }
  return tokens;
}

/** Tokens as one line, with the usual spaces. */
export function written(tokens: readonly Token[], raster: (mention: Mention) => string): string {
  return tokens
    .map((token, index) => {
      if (token.kind === "raster") return raster(token);
      const { kind, value } = token;
      if (kind !== "sign" || ["(", ")", "nodata"].includes(value)) return value;
      if (value === "," || value === "not") return `${value} `;
      const before = tokens[index - 1];
      const leading = !before || (before.kind === "sign" && before.value !== ")" && before.value !== "nodata");
      return leading ? value : ` ${value} `;
    })
    .join("");
}
