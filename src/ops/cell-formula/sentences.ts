import { itemsOf } from "../args/words.ts";

const FOLDS: Record<string, string> = { average: "mean", minimum: "min", maximum: "max", total: "sum" };

/** Brackets only where the words hold a sum of their own. */
const whole = (words: string): string => (/ [-+*/] | (minus|plus) /i.test(words) ? `(${words})` : words);

const SENTENCES: [RegExp, (a: string, b: string) => string | undefined][] = [
  [/^(?:subtract|deduct) (.+?) from (.+)$/i, (a, b) => `${whole(b)} - ${whole(a)}`],
  [
    /^(?:add|sum) (?:up |together )?(.+?) (?:to|and) (.+?)(?: together)?$/i,
    (a, b) => [...itemsOf(a), b].map(whole).join(" + "),
  ],
  [/^multiply (.+?) (?:by|with|and) (.+)$/i, (a, b) => `${whole(a)} * ${whole(b)}`],
  [/^divide (.+?) by (.+)$/i, (a, b) => `${whole(a)} / ${whole(b)}`],
  [/^(?:the )?difference (?:between|of) (.+?) and (.+)$/i, (a, b) => `${whole(a)} - ${whole(b)}`],
  [/^(?:the )?change (?:from|between) (.+?) (?:to|and) (.+)$/i, (a, b) => `${whole(b)} - ${whole(a)}`],
  [/^(?:the )?ratio of (.+?) to (.+)$/i, (a, b) => `${whole(a)} / ${whole(b)}`],
  [
    /^(?:the )?(?:cell by cell|cell-by-cell|per cell|per-cell|per pixel|per-pixel) (mean|average|min|minimum|max|maximum|sum|total) of (.+)$/i,
    (fold, list) => `${FOLDS[fold.toLowerCase()] ?? fold}(${itemsOf(list).join(", ")})`,
  ],
  [/^(average) (.+ and .+)$/i, (_, list) => `mean(${itemsOf(list).join(", ")})`],
];

/** "Subtract a from b" and its kin as formulas. Other words stay as they are. */
export function asFormula(words: string): string {
  const text = words.replace(/^(.+?) is between (-?[\d.]+) and (-?[\d.]+)$/i, (all, value: string, low, high) =>
    / (and|or) /i.test(value) ? all : `${low} <= ${value} <= ${high}`,
  );
  for (const [pattern, formula] of SENTENCES) {
    const [, a, b] = pattern.exec(text) ?? [];
    const found = a && formula(a, b!);
    if (found) return found;
  }
  return text;
}

const GROUND =
  "(?:(?:all )?(?:the )?(?:areas?|land|ground|terrain|cells|pixels|places|everything|slopes) )(?:that (?:is|are) )?";
const PLACE = " (?:in|on|from|of|using) (.+)";
const SIDE = "(?:(steeper than|higher than|above|over)|flatter than|gentler than|lower than|below|under)";
const STEEP = new RegExp(`^${GROUND}${SIDE} ([\\d.]+) ?(?:(degrees|°)|percent|%)${PLACE}$`, "i");
const HIGH = new RegExp(
  `^(?!.*(?:slopes|steeper|flatter|gentler) )${GROUND}${SIDE} (-?[\\d.]+) ?(m|metres|meters|ft|feet)?${PLACE}$`,
  "i",
);

/** "Land above 500 m in a" and "slopes over 30 degrees in a", with the unit that the raster must then be in. */
export function asThreshold(words: string): { formula: string; unit?: string } | undefined {
  const [, steeper, angle, degrees, heights] = STEEP.exec(words) ?? [];
  // "Cells above 30 degrees" may speak of heat, and a raster of slopes has its slope already.
  if (heights && /^[^\d]*(slopes|steeper|flatter|gentler) /i.test(words) && !/slope/i.test(heights)) {
    return { formula: `the slope of ${heights} in ${degrees ? "degrees" : "percent"} ${steeper ? ">" : "<"} ${angle}` };
  }
  const [, higher, limit, unit, raster] = HIGH.exec(words) ?? [];
  return raster ? { formula: `${raster} ${higher ? ">" : "<"} ${limit}`, unit } : undefined;
}
