import { layer } from "../args/dataset.ts";
import { field } from "../args/field.ts";
import { cellSize, GRID_PHRASE, gridded, gridOver, gridResult, sayGrid } from "../args/grid.ts";
import { number } from "../args/simple.ts";
import { type Arg, defineOp, optional } from "../define.ts";
import { Problem } from "../scope.ts";

const POWER = 2;
const NEIGHBOURS = 12;

const OTHER_METHODS = /\b(krig\w*|splines?|tin|triangulat\w+|natural neighbou?rs?)\b/i;
const IDW = "(idw|(inverse distance|inverse-distance) [weighting|weighted])";
const MAKE = "[make|create|build|generate|give me|run|do] [a|an|the]";
const FROM = "(from|of|between|at|in|for|out of)";
const METHOD = `[[,] (with|using|by) ${IDW} [interpolation]]`;
const AND = "[,] [with|using|and]";
const SETTINGS = `[${AND} [a] power [of] {power}] [${AND} [the] {neighbours} [nearest] (neighbours|neighbors|points)]`;
const REST = `${METHOD} ${SETTINGS} [and] ${GRID_PHRASE} ${METHOD}`;

/** A request for another method gets a plain no, and not a question about a field called "kriging". */
function onlyIdw<Kind extends Arg<string, unknown, unknown>>(kind: Kind): Kind {
  const guarded = (words: string) => {
    if (!OTHER_METHODS.test(words) || /\.\w+$|^tin$/i.test(words)) return words;
    throw new Problem(
      "Mapsay interpolates by inverse-distance weighting only. It has no kriging, splines or triangles.",
    );
  };
  const { bindEach } = kind;
  return {
    ...kind,
    bind: (words, scope) => kind.bind(guarded(words), scope),
    bindEach: bindEach && ((words, scope) => bindEach(guarded(words), scope)),
  };
}

export default defineOp({
  name: "interpolate",
  summary:
    "A raster that estimates a field between points, by inverse-distance weighting (IDW). Not kriging or splines.",
  args: {
    input: onlyIdw(gridded(layer("Which points hold the measurements", ["point"]))),
    field: onlyIdw(field("Which field should be interpolated", "input", "number")),
    cell: cellSize,
    over: gridOver,
    power: optional(number("The power of the distance", { min: 0.1, max: 10 })),
    neighbours: optional(number("The number of nearest points to use", { min: 1, max: 100, whole: true })),
  },
  phrases: [
    `interpolate [[a (surface|raster) of] {field} [values] ${FROM}] {input} [(into|to|as) a (surface|raster)] ${REST}`,
    `interpolate {input} (on|by|using) {field} ${REST}`,
    `${MAKE} (${IDW} [interpolation|surface|raster]|interpolated (surface|raster)|interpolation) ([of] {field} ${FROM} {input}|(of|from|on) {input} [(by|on|using) {field}]) ${REST}`,
    `(make|create|build|generate|give me) (a|an) [continuous] ({field} surface|surface of {field}) [interpolated] (from|out of) {input} ${REST}`,
    `[use ${IDW} to] estimate {field} between {input} ${REST}`,
  ],
  nouns: [`[a|an|the] (${IDW} [surface] of {field}|{field} [surface] interpolated|interpolated {field}) from {input}`],
  examples: {
    "interpolate depth from the boreholes": { input: "boreholes.gpkg", field: "depth" },
    "make an IDW surface of depth from the boreholes with power 3 and 8 neighbours at 50 m over the parishes": {
      input: "boreholes.gpkg",
      field: "depth",
      cell: "50 m",
      over: "parishes.gpkg",
      power: 3,
      neighbours: 8,
    },
  },
  say(args) {
    const { input, field, power = POWER, neighbours = NEIGHBOURS } = args;
    return `Interpolate ${field.name} of ${input.label} by inverse distance (power ${power}, the ${neighbours} nearest points), ${sayGrid(args)}`;
  },
  result: (args) => gridResult(args, `${args.field.name}_idw`, { type: "Float32", content: "surface" }),
  async run({ input, field, cell, over, power = POWER, neighbours = NEIGHBOURS }, engine) {
    const { newGrid } = await import("../shared/cells/new-grid.ts");
    const { inverseDistance } = await import("../shared/cells/inverse-distance.ts");
    const grid = newGrid(engine, { input, cell, over });
    return { data: inverseDistance(engine, input.data, grid, { field: field.name, power, neighbours }) };
  },
});
