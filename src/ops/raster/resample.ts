import type { Engine } from "../../engine/engine.ts";
import { Failure } from "../../engine/failure.ts";
import type { Raster } from "../../engine/raster.ts";
import type { Grid } from "../../engine/raster-writer.ts";
import { figure } from "../../engine/wording.ts";
import { raster } from "../args/dataset.ts";
import { type Distance, distance } from "../args/distance.ts";
import { choice, number } from "../args/simple.ts";
import { defineOp, derived, optional } from "../define.ts";
import { Problem } from "../scope.ts";
import { gridArgs, type Method, METHODS, scalesAtMiddle, usualMethod } from "../shared/regrid.ts";
import { warp } from "../shared/warp.ts";

/** A projection this true keeps round cell sizes in its own units. */
const TRUE_ENOUGH = 0.005;

const WORDS: Record<Method, string[]> = {
  nearest: ["nearest neighbour", "nearest neighbor", "near"],
  bilinear: ["linear"],
  cubic: ["bicubic", "cubic convolution"],
  average: ["mean", "averaging"],
  sum: ["total", "summing"],
  majority: ["mode", "most common value", "most common class", "commonest value"],
  min: ["minimum"],
  max: ["maximum"],
};
const NAMED = Object.entries(WORDS).map(([name, words]) => `(${[name, ...words].join("|")}) {method=${name}}`);
const METHOD = `[[,] [by|with|using|taking] [the] (${NAMED.join("|")}) [method|resampling|interpolation|rule]|[,] keeping [the|its] (classes {method=nearest}|(totals|total|counts) {method=sum})]`;
const CELLS = "(cells|pixels|resolution|cell size|pixel size|grid)";
const SIZE = `(to|at|into|onto) ([a] {cell} [${CELLS}]|[a] ${CELLS} of {cell})`;
const LIKE =
  "((to|onto|on) [match] the [same] (grid|cells|resolution|cell size) (of|as)|to match|to line up with|like) {like}";
const VERB = "(resample|re-sample|regrid|downsample|upsample|coarsen)";

function resized(input: Raster, [across, down]: number[]): Grid {
  const [left, , , top] = input.transform;
  const count = (cells: number, old: number, size: number) => Math.max(1, Math.ceil((cells * old) / size - 1e-6));
  const [width, height] = [count(input.width, input.cell[0], across!), count(input.height, input.cell[1], down!)];
  return { width, height, crs: input.crs, transform: [left!, across!, 0, top!, 0, -down!] };
}

/** A size on the ground in the raster's own units. */
function sidesOf(engine: Engine, input: Raster, cell: Distance): number[] {
  const { geographic, unit } = input.knownCrs;
  const [east = NaN, north = NaN] = scalesAtMiddle(engine, input);
  const plain = !geographic && [east, north].every((scale) => !(Math.abs(scale / unit - 1) > TRUE_ENOUGH));
  if (plain) return [cell.metres / unit, cell.metres / unit];
  const sides = [cell.metres / east, cell.metres / north];
  const own = sides.map((side) => figure(side)).join(" by ");
  engine.report.note(
    `Cells are ${cell.label} on the ground at the raster's middle, which is ${own} ${geographic ? "degrees" : "units of its grid"}.`,
  );
  return sides;
}

export default defineOp({
  name: "resample",
  summary: "Gives a raster another cell size (resolution), or the grid of another raster. Classes are kept.",
  args: {
    input: raster("Which raster should be resampled"),
    cell: optional(distance("How large should a cell be on the ground")),
    like: optional(raster("Which raster's grid should it take")),
    factor: optional(number("How many old cells make one side of a new one", { min: 0.01, max: 10_000 })),
    method: optional(choice("How should a new cell get its value", WORDS)),
  },
  phrases: [
    `${VERB} [{input}] ${METHOD} (${SIZE}|${LIKE}|(to|onto) {like.}|{cell=?}) ${METHOD}`,
    `(aggregate|rescale) {input} (to|into) [a] {cell} ${CELLS} ${METHOD}`,
    `(downsample|coarsen|aggregate) [{input}] by [a] factor [of] {factor} ${METHOD}`,
    `(align|snap|line up) {input} (to|with) [the grid of] {like} ${METHOD}`,
    `(change|set|reduce|increase|lower) the (resolution|cell size|pixel size) [of {input}] to {cell} ${METHOD}`,
    `… [,] (at|with) [a] {cell} (cells|pixels|resolution|cell size|pixel size) ${METHOD}`,
  ],
  nouns: [`{input} resampled (${SIZE}|${LIKE}) ${METHOD}`],
  examples: {
    "resample soils.tif to 100 m": { input: "soils.tif", cell: "100 m" },
    "resample heights.tif to match soils.tif using cubic": { input: "heights.tif", like: "soils.tif", method: "cubic" },
  },
  say({ input, cell, like, factor, method }) {
    const grid = like ? `the grid of ${like.label}` : `cells ${cell ? `of ${cell.label}` : `${factor} times as wide`}`;
    const how = method
      ? ` ${METHODS[method].said}`
      : input.raster!.content === "classes"
        ? ", keeping its classes"
        : "";
    return `Resample ${input.label} to ${grid}${how}`;
  },
  result({ input, cell, like, factor, method }, scope) {
    if ([cell, like, factor].filter(Boolean).length !== 1)
      throw new Problem("Give one of a cell size, a raster to match and a factor.");
    const old = input.raster!;
    const blended = old.content === "classes" && method && METHODS[method].blends;
    if (blended)
      scope.caution(
        `${input.label} looks like classes, and ${method} blends their codes. Nearest and majority keep them.`,
      );
    const content = blended ? "surface" : old.content;
    if (like) {
      const { crs, bounds, focus, raster: grid } = like;
      return derived(input, "resampled", { crs, bounds, focus, raster: { ...grid!, bands: old.bands, content } });
    }
    const [across, down] = old.cell.map((side) => factor ?? cell!.metres / (input.crs?.unit ?? 1) / side) as [
      number,
      number,
    ];
    const size = { width: Math.ceil(old.width / across), height: Math.ceil(old.height / down) };
    const sides: [number, number] = [old.cell[0] * across, old.cell[1] * down];
    return derived(input, cell?.tag ?? "resampled", { raster: { ...old, ...size, cell: sides, content } });
  },
  run({ input, cell, like, factor, method: given }, engine) {
    const grid = like ?? resized(input, cell ? sidesOf(engine, input, cell) : input.cell.map((side) => side * factor!));
    const method = given ?? usualMethod(engine, input, grid);
    const { blends, gdal, said } = METHODS[method];
    const { type, colour } = input.bands[0]!;
    if (blends && (colour === "Palette" || input.info.bands[0]!.categories)) {
      throw new Failure(
        `${input.name} holds classes, and ${method} would make codes that mean nothing. Use nearest or majority.`,
      );
    }
    // Rounding a surface would cut terraces into it. A picture keeps its type.
    const single = input.bands.length === 1;
    const exact = method === "sum" || /64|Int32/.test(type) ? "Float64" : "Float32";
    const warped = warp(
      engine,
      [input],
      [...gridArgs(grid), "-r", gdal],
      blends && (single || method === "sum") ? exact : undefined,
    );
    engine.report.note(
      `${input.name} was resampled ${said}, to ${figure(grid.width)} by ${figure(grid.height)} cells.`,
    );
    if (!given && blends && single) engine.report.note('For counts, such as people in a cell, ask again "by sum".');
    if (warped.sample(1).length === 0) engine.report.note(`${input.name} has few or no cells with data on that grid.`);
    return { data: warped };
  },
});
