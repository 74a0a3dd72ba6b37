import type { Field } from "../../engine/field.ts";
import { figure, listed } from "../../engine/wording.ts";
import { raster } from "../args/dataset.ts";
import { areaUnit, SQUARE_KILOMETRES, type Unit, withUnit } from "../args/unit.ts";
import { defineOp, optional } from "../define.ts";
import { checkClasses, CLASS_FIELDS, className, surveyClasses } from "../shared/cells/classes.ts";

const CLASS = "[land cover|cover|land use] (class|category|type|kind|value)";
const EACH = `((of|for|in|covered by|under) (each|every)|per|by) ${CLASS}`;
const IN_UNIT = "[[,] in {unit}]";
const OF_INPUT = `${IN_UNIT} [(in|of|for|from|on) {input}] ${IN_UNIT}`;
const ASK = "[calculate|compute|work out|get|find|tabulate|list|show [me]|give me|tell me|(what is|what's|what are)]";
const AREA = "[the] [total] (area|areas|share|percentage|proportion|area and (share|percentage))";

const fieldsFor = (unit: Unit): Field[] => [
  ...CLASS_FIELDS,
  { name: "cells", type: "integer" },
  { name: withUnit("area", unit), type: "real" },
  { name: "share_percent", type: "real" },
];

export default defineOp({
  name: "class_area",
  title: "Area of each class",
  summary: "A table of the cells, ground area and share of each class in a raster of classes, such as land cover.",
  args: {
    input: raster("Which raster holds the classes"),
    unit: optional(areaUnit("Which unit should the areas be in")),
  },
  phrases: [
    `${ASK} ${AREA} ${IN_UNIT} ${EACH} ${OF_INPUT}`,
    `${ASK} ${AREA} ${IN_UNIT} ((of|for|covered by) (each|every)|per|by) {input} (class|category|type) ${IN_UNIT}`,
    `${ASK} [the] (class (area|areas|breakdown)|area breakdown) ${OF_INPUT}`,
    `(${ASK} [the] [number of]|how many) {unit} [are there] ${EACH} [are [there]] [(in|of|from) {input}]`,
    `how (much [area|land|ground]|many {unit}) does (each|every) (${CLASS} [(of|in) {input}]|{input} (class|category|type)) (cover|take up|occupy|come to) ${IN_UNIT}`,
    `how much of each ${CLASS} [of land] is there [in {input}] ${IN_UNIT}`,
    `(break down|tabulate) {input} by (class|category|class area) ${IN_UNIT}`,
  ],
  nouns: [`${AREA} ${EACH} (in|of) {input} ${IN_UNIT}`],
  examples: {
    "area of each class in soils.tif": { input: "soils.tif" },
    "how many hectares does each soils type cover": { input: "soils.tif", unit: "ha" },
  },
  say: ({ input, unit = SQUARE_KILOMETRES }) =>
    `List the ground area of each class of ${input.label}, in ${unit.label}`,
  result({ input, unit = SQUARE_KILOMETRES }) {
    checkClasses(input);
    return { name: `${input.name}_class_areas`, kind: "table", fields: fieldsFor(unit) };
  },
  async run({ input, unit = SQUARE_KILOMETRES }, engine) {
    surveyClasses(engine, input);
    const ground = new (await import("../shared/cells/cell-ground.ts")).CellGround(engine, input);
    const classes = new Map<number, { value: number; cells: number; area: number }>();
    for (const window of engine.windows(input)) {
      const [cells, areas] = [input.read(1, window), ground.areas(window)];
      let total = { value: NaN, cells: 0, area: 0 };
      for (let i = 0; i < cells.length; i++) {
        const value = cells[i]!;
        if (Number.isNaN(value)) continue;
        if (value !== total.value)
          total = classes.get(value) ?? classes.set(value, { value, cells: 0, area: 0 }).get(value)!;
        total.cells++;
        total.area += areas[i]! / unit.size;
      }
    }
    const rows = [...classes.values()].toSorted((a, b) => a.value - b.value);
    const whole = rows.reduce((sum, { area }) => sum + area, 0);
    const writer = engine.newLayer({ name: input.name, geometry: undefined, add: fieldsFor(unit) });
    for (const { value, cells, area } of rows)
      writer.add(null, [], [value, className(input, value), cells, area, (100 * area) / whole]);
    const blank = rows.reduce((left, { cells }) => left - cells, input.width * input.height);
    if (blank) engine.report.note(`Cells without data (${figure(blank)}) count toward no class and no share.`);
    const largest = rows
      .toSorted((a, b) => b.area - a.area)
      .map(({ value, area }) => {
        const name = className(input, value).replace(/^-?\d+$/, "class $&");
        return `${name} (${figure(area, 4)} ${unit.label}, ${figure((100 * area) / whole, 3)}%)`;
      });
    const answer = `${input.name} has ${figure(whole)} ${unit.label} with data: ${listed(largest, "and", 5) || "no class"}.`;
    return { data: writer.finish(), answer };
  },
});
