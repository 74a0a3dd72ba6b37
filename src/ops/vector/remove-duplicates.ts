import type { Value } from "../../engine/field.ts";
import type { Geos } from "../../engine/geos.ts";
import type { Row } from "../../engine/layer.ts";
import { counted, listed } from "../../engine/wording.ts";
import { rows } from "../args/dataset.ts";
import { fields, namesOf } from "../args/fields.ts";
import { choice } from "../args/simple.ts";
import { defineOp, derived, optional } from "../define.ts";
import { Problem } from "../scope.ts";

/** The same bytes for the same corners, whichever a ring starts at and whichever way a line runs. */
function geometryKey(geos: Geos, wkb: Uint8Array | null): string {
  if (!wkb) return "";
  return geos.scope(() => {
    const whole = geos.fromWkb(wkb);
    const parts = whole.parts();
    const shape = parts.length === 1 ? parts[0]! : whole;
    if (geos.call("Normalize", shape.pointer) !== 0) geos.fail();
    return shape.isEmpty ? "" : shape.wkb().join();
  });
}

const valuesKey = (values: Value[]) => JSON.stringify(values.map((value) => (value === null ? null : String(value))));

/** Tells whether a row's key came before. It holds only a hash of each, and reads a row again to be sure. */
function repeatFinder(keyOf: (fid: number) => string): (fid: number, key: string) => boolean {
  const firsts = new Map<number, number[]>();
  return (fid, key) => {
    let hash = 0;
    for (let i = 0; i < key.length; i++) hash = Math.imul(hash ^ key.charCodeAt(i), 0x1000193);
    const earlier = firsts.get(hash) ?? [];
    if (earlier.some((other) => keyOf(other) === key)) return true;
    firsts.set(hash, [...earlier, fid]);
    return false;
  };
}

const REMOVE = "(remove|delete|drop|get rid of|weed out|eliminate)";
const REPEATS =
  "[the|any|all] (duplicates|dupes|doubles|repeats|(duplicate|duplicated|repeated|identical) (features|rows|records|points|lines|polygons|entries|copies|(geometry|geometries|geoms|shapes|locations) {same=geometry}))";
const BY = "[[,] (by|on|based on|using|with the same|that have the same) ({same} [alone|only]|{by})]";

export default defineOp({
  name: "remove_duplicates",
  summary:
    "Keeps the first of the features or rows that are alike: in everything, in geometry, in attributes or in some fields.",
  args: {
    input: rows("Which layer or table has the duplicates"),
    same: optional(
      choice("What must be the same", {
        everything: ["geometry and attributes"],
        geometry: ["shape", "location", "position", "place", "geometries"],
        attributes: ["values", "all fields", "all columns"],
      }),
    ),
    by: optional(fields("Which fields must be the same")),
  },
  phrases: [
    `${REMOVE} ${REPEATS} [(from|in|of) {input}] ${BY}`,
    `${REMOVE} ${REPEATS} ${BY} (from|in) {input}`,
    `${REMOVE} [the] (duplicate|duplicated|repeated) {input} ${BY}`,
    `(dedupe|deduplicate|de-duplicate|dedup) [{input}] ${BY}`,
  ],
  nouns: ["{input} without duplicates"],
  examples: {
    "remove duplicates from the boreholes": { input: "boreholes.gpkg" },
    "drop duplicate geometries from the trails": { input: "trails.shp", same: "geometry" },
    "dedupe the rents by code": { input: "rents.csv", by: "code" },
  },
  say({ input, same, by }) {
    const all = input.geometry ? "geometry and attributes" : "values";
    const alike = by
      ? `${same === "geometry" ? "geometry and " : ""}${listed(namesOf(by))}`
      : !same || same === "everything"
        ? all
        : same;
    return `Keep only the first of the ${input.geometry ? "features" : "rows"} of ${input.label} with the same ${alike}`;
  },
  result({ input, same, by }) {
    if (same === "geometry" && !input.geometry)
      throw new Problem(`${input.label} has no geometry to compare. Name a field.`);
    if (same === "attributes" && input.fields.length === 0)
      throw new Problem(`${input.label} has no attributes to compare.`);
    if (by && same && same !== "geometry")
      throw new Problem(`Compare either ${same} or ${listed(namesOf(by))}, not both.`);
    return derived(input, "deduplicated");
  },
  run({ input, same, by }, engine) {
    const { geos, report } = engine;
    const names = by ? namesOf(by) : same === "geometry" ? [] : input.fields.map(({ name }) => name);
    const placed = same === "geometry" || (!by && same !== "attributes");
    const placeOf = ({ wkb }: Row) => (placed ? geometryKey(geos, wkb) : "");
    const keyOf = (row: Row, place = placeOf(row)) => place + valuesKey(row.values);
    const isRepeat = repeatFinder((fid) => keyOf(input.row(fid, names)!));
    const isStacked = repeatFinder((fid) => placeOf(input.row(fid)!));
    const writer = engine.derive(input);
    let [done, keyless, stacked] = [0, 0, 0];
    for (const row of input.rows(names)) {
      report.progress(done++ / input.count);
      const place = placeOf(row);
      // Two unknown keys are not known to be the same.
      if ((by && row.values.some((value) => (value ?? "") === "")) || (same === "geometry" && !place)) keyless++;
      else if (isRepeat(row.fid, keyOf(row, place))) continue;
      else if (place && same !== "geometry" && isStacked(row.fid, place)) stacked++;
      writer.add(row.wkb, [row.fid]);
    }
    const removed = done - writer.count;
    report.note(
      removed
        ? `Removed ${counted(removed, "duplicate")} of ${input.name}, keeping the first of each.`
        : `${input.name} has no duplicates.`,
    );
    if (keyless)
      report.note(`Kept ${counted(keyless, "row")} with no ${by ? listed(names, "or") : "geometry"} to compare.`);
    if (stacked)
      report.note(
        `Kept ${counted(stacked, "feature")} with the geometry of an earlier one but other attributes. Remove duplicates by geometry to drop those too.`,
      );
    return { data: writer.finish() };
  },
});
