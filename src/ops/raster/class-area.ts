import { distinctFields } from "../../engine/field.ts";
import { figure, listed } from "../../engine/wording.ts";
import { cautionIfApart } from "../args/area.ts";
import { layer, raster } from "../args/dataset.ts";
import { areaUnit, SQUARE_KILOMETRES, type Unit, withUnit } from "../args/unit.ts";
import { defineOp, optional } from "../define.ts";
import { Problem } from "../scope.ts";
import { checkClasses, CLASS_FIELDS, className } from "../shared/cells/classes.ts";
import type { Extent } from "../shared/cells/tally.ts";
import { keysOf } from "../shared/telling/row-names.ts";
import type { FieldSummary } from "../../workspace/dataset.ts";

const CLASS = "[land cover|cover|land use] (class|category|type|kind|value)";
const EACH = `((of|for|in|covered by|under) (each|every)|per|by) ${CLASS}`;
const IN_UNIT = "[[,] in {unit}]";
const WHERE = "[(in|within|inside) {within}|((in|for|within|inside) (each|every) [of]|per|by) {zones}]";
const REST = `${IN_UNIT} ${WHERE} ${IN_UNIT}`;
const OF_INPUT = `${IN_UNIT} [(in|of|for|from|on) {input}] ${REST}`;
const OWN_CLASS = "{input} (class|category|type)";
const ASK = "[calculate|compute|work out|get|find|tabulate|list|show [me]|give me|tell me|(what is|what's|what are)]";
const AREA = "[the] [total] (area|areas|share|percentage|proportion|area and (share|percentage))";

/** Polygons cut cells, so only a whole raster has whole counts. */
const fieldsFor = (unit: Unit, whole: boolean): FieldSummary[] => [
  ...CLASS_FIELDS,
  { name: "cells", type: whole ? "integer" : "real" },
  { name: withUnit("area", unit), type: "real", says: "area", unit: unit.label },
  { name: "share_percent", type: "real", says: "share", unit: "%" },
];

const areaOf = (extents: readonly Extent[]) => extents.reduce((sum, { area }) => sum + area, 0);

export default defineOp({
  name: "class_area",
  title: "Area of each class",
  summary:
    "A table of the cells, ground area and share of each class in a raster of classes, such as land cover: in all, within an area, or zone by zone.",
  args: {
    input: raster("Which raster holds the classes"),
    unit: optional(areaUnit("Which unit should the areas be in")),
    within: optional(layer("Which polygons, taken as one area, should it be limited to", ["polygon"])),
    zones: optional(layer("Which polygons should each get their own rows", ["polygon"])),
  },
  askable: true,
  phrases: [
    `${ASK} ${AREA} ${IN_UNIT} ${EACH} ${OF_INPUT}`,
    `${ASK} ${AREA} ${IN_UNIT} ((of|for|covered by) (each|every)|per|by) ${OWN_CLASS} ${REST}`,
    `${ASK} [the] {input} (area|areas) (by|per) (class|category|type) ${REST}`,
    `${ASK} [the] (class (area|areas|breakdown)|area breakdown) ${OF_INPUT}`,
    `(${ASK} [the] [number of]|how many) {unit} [are there] (${EACH} [are [there]] [(in|of|from) {input}]|of each ${OWN_CLASS} [are [there]]) ${WHERE}`,
    `how (much [area|land|ground]|many {unit}) does (each|every) (${CLASS} [(of|in) {input}]|${OWN_CLASS}) (cover|take up|occupy|come to) ${REST}`,
    `how much of each (${CLASS} [of land] is there [in {input}]|${OWN_CLASS} is [there]) ${REST}`,
    `(what|which) (share|percentage|proportion) of ((each|every) {zones}|{within}) (is|falls) [in|covered by] each ${OWN_CLASS}`,
    `(break down|tabulate) {input} by (class|category|class area) ${REST}`,
    `(tabulate [the] (area|areas)|zonal histogram) (of|for) {input} ${REST}`,
  ],
  nouns: [`${AREA} ${EACH} (in|of) {input} ${IN_UNIT}`],
  examples: {
    "area of each class in soils.tif": { input: "soils.tif" },
    "how many hectares does each soils type cover": { input: "soils.tif", unit: "ha" },
    "area of each soil type within the marsh": { input: "soils.tif", within: "marsh.geojson" },
    "area of each class of soils.tif in each parish": { input: "soils.tif", zones: "parishes.gpkg" },
  },
  say({ input, unit = SQUARE_KILOMETRES, within, zones }) {
    const where = zones ? ` in each polygon of ${zones.label}` : within ? ` within ${within.label}` : "";
    return `List the ground area of each class of ${input.label}${where}, in ${unit.label}`;
  },
  result({ input, unit = SQUARE_KILOMETRES, within, zones }, scope) {
    checkClasses(input);
    if (within && zones) throw new Problem(`Give an area or zones, not both. Clip ${zones.label} to the area first.`);
    const polygons = zones ?? within;
    if (polygons) cautionIfApart(input, polygons, scope);
    const fields = distinctFields([...(zones?.fields ?? []), ...fieldsFor(unit, !polygons)]);
    const [, label, , area, share] = fields.slice(-5).map(({ name }) => name) as [
      string,
      string,
      string,
      string,
      string,
    ];
    const zone = zones ? keysOf(zones).map(({ name }) => name) : [];
    return {
      name: `${input.name}_class_areas${polygons ? `_${polygons.name}` : ""}`,
      kind: "table",
      fields,
      subject: { name: "classes", which: [] },
      grouped: { keys: [...zone, label], figures: [area, share] },
      worded: !zones,
    };
  },
  async run({ input, unit = SQUARE_KILOMETRES, within, zones }, engine) {
    const { classesIn, classesOf, classesWithin } = await import("../shared/cells/class-extents.ts");
    const writer = engine.newLayer({
      name: input.name,
      geometry: undefined,
      copy: zones ? [{ layer: zones }] : [],
      add: fieldsFor(unit, !zones && !within),
    });
    const write = (extents: Extent[], fids: number[]) => {
      const whole = areaOf(extents);
      for (const { value, cells, area } of extents)
        writer.add(null, fids, [value, className(input, value), cells, area / unit.size, (100 * area) / whole]);
    };
    if (zones) {
      for (const [fid, extents] of classesIn(engine, input, zones)) {
        if (extents.length === 0) writer.add(null, [fid], [null, null, 0, 0, null]);
        write(extents, [fid]);
      }
      return { data: writer.finish() };
    }
    const extents = within ? classesWithin(engine, input, within) : classesOf(engine, input);
    write(extents, []);
    const whole = areaOf(extents);
    const largest = extents
      .toSorted((a, b) => b.area - a.area)
      .map(({ value, area }) => {
        const name = className(input, value).replace(/^-?\d+$/, "class $&");
        return `${name} (${figure(area / unit.size, 4)} ${unit.label}, ${figure((100 * area) / whole, 3)}%)`;
      });
    const total = `${figure(whole / unit.size)} ${unit.label} with data${within ? ` in ${within.name}` : ""}`;
    return { data: writer.finish(), answer: `${input.name} has ${total}: ${listed(largest, "and", 5) || "no class"}.` };
  },
});
