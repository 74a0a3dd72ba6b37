import { layer } from "../args/dataset.ts";
import { field } from "../args/field.ts";
import { cellSize, GRID_PHRASE, gridded, gridOver, gridResult, sayGrid } from "../args/grid.ts";
import { lacking } from "../args/lacking.ts";
import { number } from "../args/simple.ts";
import { defineOp, optional } from "../define.ts";

const POWER = 2;
const NEIGHBOURS = 12;

const OTHERS = lacking(
  {
    kriging: ["kriging", "krige", "kriged", "cokriging", "co-kriging"],
    "spline interpolation": ["spline", "splines", "thin plate", "thin-plate", "radial basis"],
    "interpolation by triangles": ["tin interpolation", "a tin", "using tin", "triangulation", "triangulated"],
    "linear interpolation": ["linear interpolation", "interpolate linearly", "linearly"],
    "natural-neighbour interpolation": [
      "natural neighbour",
      "natural neighbor",
      "natural neighbours",
      "natural neighbors",
    ],
  },
  "It interpolates by inverse-distance weighting only: ask for IDW if that will do.",
);
const IDW = "(idw|(inverse distance|inverse-distance) [weighting|weighted])";
const MAKE = "[make|create|build|generate|give me|run|do] [a|an|the]";
const FROM = "(from|of|between|at|in|for|out of)";
const METHOD = `[[,] (with|using|by) ${IDW} [interpolation]]`;
const AND = "[,] [with|using|and]";
const SETTINGS = `[${AND} [a] power [of] {power}] [${AND} [the] {neighbours} [nearest] (neighbours|neighbors|points)]`;
const REST = `${METHOD} ${SETTINGS} [and] ${GRID_PHRASE} ${METHOD}`;

export default defineOp({
  name: "interpolate",
  summary:
    "A raster that estimates a field between points, by inverse-distance weighting (IDW). Not kriging or splines.",
  args: {
    input: OTHERS.guard(gridded(layer("Which points hold the measurements", ["point"]))),
    field: OTHERS.guard(field("Which field should be interpolated", "input", "number")),
    cell: OTHERS.guard(cellSize),
    over: gridOver,
    power: optional(number("The power of the distance", { min: 0.1, max: 10 })),
    neighbours: optional(number("The number of nearest points to use", { min: 1, max: 100, whole: true })),
  },
  phrases: [
    `interpolate [[a (surface|raster) of] {field} [values] ${FROM}] {input} [(into|onto|to|as) a [{cell}] (surface|raster|grid)] ${REST}`,
    `interpolate {input} {field} ${REST}`,
    `interpolate {input} (on|by|using) {field} ${REST}`,
    `${MAKE} (${IDW} [interpolation|surface|raster]|interpolated (surface|raster)|interpolation) ([of] {field} ${FROM} {input}|(of|from|on) {input} [(by|on|using) {field}]) ${REST}`,
    `(make|create|build|generate|give me) (a|an) [continuous] ({field} surface|surface of {field}) [interpolated] (from|out of) {input} ${REST}`,
    `[use ${IDW} to] estimate {field} between {input} ${REST}`,
    ...OTHERS.phrases,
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
