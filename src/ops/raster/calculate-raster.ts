import { overlaps } from "../../engine/box.ts";
import type { Engine } from "../../engine/engine.ts";
import { Failure } from "../../engine/failure.ts";
import type { Raster } from "../../engine/raster.ts";
import { counted } from "../../engine/wording.ts";
import { cellFormula } from "../args/cell-formula.ts";
import { evaluator } from "../cell-formula/evaluate.ts";
import { givesCodes, isCondition, type Term } from "../cell-formula/parse.ts";
import { defineOp } from "../define.ts";
import { computeBand, oneBand, type Output } from "../shared/cells.ts";
import { gridArgs, METHODS, sameGrid, usualMethod } from "../shared/regrid.ts";
import { warp } from "../shared/warp.ts";

const CALCULATE = "(calculate|compute|work out|evaluate|map)";
const CELLS = "[the|all] (cells|pixels|areas|land|ground|places)";

function outputOf(term: Term, bands: readonly { type: string; classes: boolean }[]): Output {
  if (isCondition(term)) return { type: "Byte", content: "classes" };
  const codes = givesCodes(term, (mention) => bands[mention]!.classes);
  if (bands.some(({ type }) => /64|Int32/.test(type)))
    return { type: "Float64", content: codes ? "classes" : "surface" };
  return codes ? { type: "Int32", content: "classes" } : { type: "Float32", content: "surface" };
}

/** One band on another raster's grid, with nothing rounded. */
function laidOver(engine: Engine, raster: Raster, band: number, grid: Raster): Raster {
  const masked = raster.info.bands[band - 1]!.mask?.flags.includes("PER_DATASET");
  const alone = raster.view(["-b", band, "-mask", masked ? `mask,${band}` : "none"]);
  const method = usualMethod(engine, raster, grid);
  engine.report.note(`${raster.name} was brought to the grid of ${grid.name} ${METHODS[method].said}.`);
  if (method !== "nearest")
    engine.report.note(`If ${raster.name} holds counts, such as people in a cell, resample it "by sum" first.`);
  return warp(
    engine,
    [alone],
    [...gridArgs(grid), "-r", METHODS[method].gdal],
    method === "nearest" ? undefined : "Float64",
  );
}

export default defineOp({
  name: "calculate_raster",
  title: "Raster calculator",
  summary:
    "Band arithmetic (map algebra): a raster from a formula on the cells of rasters, such as a.tif - b.tif, a.tif[4] / a.tif[3] or a.tif > 5 and b.tif = 2. For differences, ratios and thresholds.",
  args: { formula: cellFormula("Which formula should be worked out for each cell") },
  phrases: [
    `[${CALCULATE}] {formula}`,
    "[use|run|open] [the] (raster (calculator|calculation|math|maths|algebra)|map algebra|band (math|maths|arithmetic)|calculator:|algebra:) [:|with|for|on] [{formula}]",
    "(raster calculator:|map algebra:|band math:) {formula}",
    `(make|create|${CALCULATE}) a [new] raster (of|from|as|with|that is|equal to|=|where) {formula}`,
    `(make|create) a [binary] mask (of|from|for|where|of ${CELLS} where) {formula}`,
    `(find|show|show me|map|mark|flag|highlight) [${CELLS}] where {formula}`,
  ],
  nouns: ["{formula}", `${CELLS} where {formula}`],
  examples: {
    "calculate heights.tif * 3.28084": { formula: "heights.tif * 3.28084" },
    "find the cells where heights is above 500 and soils = 3": { formula: "heights.tif > 500 and soils.tif = 3" },
    "band math b4 / b3 for scene.tif": { formula: "scene.tif[4] / scene.tif[3]" },
  },
  say({ formula: { label, term, bands } }) {
    const first = bands[0]!.raster;
    const grid = bands.some(({ raster }) => raster.ref !== first.ref) ? `, on the grid of ${first.label}` : "";
    return isCondition(term)
      ? `Mark with 1 the cells where ${label}, and the others with 0${grid}`
      : `Work out ${label} for each cell${grid}`;
  },
  result({ formula: { term, bands } }) {
    const first = bands[0]!.raster;
    const held = bands.map(({ raster: { raster }, band }) => ({
      type: raster!.bands[band - 1]!.type,
      classes: raster!.content === "classes",
    }));
    return oneBand(first, isCondition(term) ? "mask" : "calculated", outputOf(term, held));
  },
  run({ formula: { term, bands } }, engine) {
    const grid = bands[0]!.raster;
    const firsts = bands.map((one) => bands.find(({ raster, band }) => raster === one.raster && band === one.band)!);
    const operands = new Map(
      [...new Set(firsts)].map((one) => {
        const { raster, band } = one;
        const { type } = raster.bands[band - 1]!;
        const cells: Float64Array = new Float64Array();
        if (sameGrid(raster, grid)) return [one, { raster, band, type, cells }];
        const laid = laidOver(engine, raster, band, grid);
        const box = engine.proj.moveBox(raster.box, raster.knownCrs, grid.knownCrs);
        if (!(box && overlaps(box, grid.box)) && laid.sample(1).length === 0) {
          throw new Failure(`${grid.name} and ${raster.name} do not overlap. Check that both are where you expect.`);
        }
        return [one, { raster: laid, band: 1, type, cells }];
      }),
    );
    const output = outputOf(
      term,
      bands.map(({ raster, band }) => ({ type: raster.bands[band - 1]!.type, classes: raster.hasClasses })),
    );
    const largest = output.type === "Int32" ? 2 ** 31 - 1 : output.type === "Float32" ? 3.4e38 : Infinity;
    let [faults, faulty, lost, marked] = [0, 0, 0, 0];
    const valueAt = evaluator(
      term,
      firsts.map((one) => operands.get(one)!),
      () => faults++,
    );
    const all = [...operands.values()];
    const data = computeBand(engine, grid, output, (window) => {
      for (const operand of all) operand.cells = operand.raster.read(operand.band, window);
      return all[0]!.cells.map((own, index) => {
        faults = 0;
        const value = valueAt(index);
        if (Math.abs(value) > largest)
          throw new Failure(`The formula reaches ${value}, which is too large for a cell. Divide it by something.`);
        if (value === 1) marked++;
        if (!Number.isNaN(value)) return value;
        if (faults > 0) faulty++;
        else if (!Number.isNaN(own) && all.some(({ cells }) => Number.isNaN(cells[index]))) lost++;
        return NaN;
      });
    });
    if (faulty > 0)
      engine.report.note(
        `Left empty ${counted(faulty, "cell")} where the formula has no answer, as when it divides by zero.`,
      );
    if (lost > 0)
      engine.report.note(`Left empty ${counted(lost, "cell")} of ${grid.name} where another input has no data.`);
    if (isCondition(term)) engine.report.note(`The condition holds in ${counted(marked, "cell")}.`);
    return { data };
  },
});
