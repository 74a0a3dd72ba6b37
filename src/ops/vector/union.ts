import { extend } from "../../engine/box.ts";
import type { Shape } from "../../engine/shape.ts";
import { newTally } from "../../engine/tally.ts";
import { counted } from "../../engine/wording.ts";
import { layer } from "../args/dataset.ts";
import { defineOp, derived } from "../define.ts";
import { type Loaded, movedTo, onTurnOf } from "../shared/bring.ts";
import { common, fieldsOfBoth, hairOf, holdAround, isDoubled, isSliver, meeting, notePieces } from "../shared/pairs.ts";

const NOUN = "[a|the] union [overlay] (of|between) {input} (and|with) {other}";
const ALL = "[,] (keeping|(and|but) keep) (all [the]|every) (piece|pieces|part|parts) [of both|, overlapping or not]";

export default defineOp({
  name: "union",
  title: "Union overlay",
  summary: "Splits two polygon layers by each other and keeps every piece, with the attributes of whichever cover it.",
  args: {
    input: layer("Which polygons come first", ["polygon"]),
    other: layer("Which polygons should be laid over them", ["polygon"]),
  },
  phrases: [
    `union [overlay] [{input}] (and|with) {other} [${ALL}]`,
    `(do|run|make|create|compute|calculate|perform|find|get|give me) ${NOUN} [${ALL}]`,
    `(overlay|superimpose) {input} (and|with|on) {other} ${ALL}`,
  ],
  nouns: [NOUN],
  examples: {
    "union the estates with the marsh": { input: "estates.gpkg", other: "marsh.geojson" },
    "overlay the parishes and the estates, keeping all pieces": { input: "parishes.gpkg", other: "estates.gpkg" },
  },
  say: ({ input, other }) =>
    `Split ${input.label} and ${other.label} by each other, keeping every piece with the attributes of both`,
  result({ input, other }) {
    const bounds = input.bounds && other.bounds && extend([...input.bounds], ...other.bounds);
    return derived(input, `${other.name}_union`, { geometry: "polygon", bounds, fields: fieldsOfBoth(input, other) });
  },
  run({ input, other }, engine) {
    const crs = input.knownCrs;
    const writer = engine.derive(input, { geometry: "polygon", copy: [{ layer: input }, { layer: other }] });
    const tally = newTally();
    const add = (piece: Shape, fids: (number | null)[], ...uncut: Shape[]) => {
      if (!uncut.includes(piece) && isSliver(piece, hairOf(input, other) / crs.unit)) tally.slivers++;
      writer.add(piece, fids);
    };
    const rest = (shape: Shape, hits: Loaded[]) => {
      if (hits.length === 0) return shape;
      if (hits.some((hit) => hit.shape.covers(shape))) return null;
      const cutters = hits.flatMap((hit) => hit.shape.only(2) ?? []);
      return shape.difference(cutters.length === 1 ? cutters[0]! : engine.geos.union(cutters)).only(2);
    };
    let [shared, unfit] = [0, 0];
    // The first pass writes the shared pieces too. The second adds what only the other layer covers.
    for (const [side, cut] of [input, other].entries()) {
      const held = holdAround(engine, side ? input : other, input);
      for (const { fid, shape: own } of cut.features()) {
        const alone = side ? [null, fid] : [fid, null];
        const polygons = own?.only(2);
        if (!own) writer.add(null, alone);
        else if (!polygons) unfit++;
        if (!polygons) continue;
        const moved = movedTo(engine, polygons, cut.knownCrs, crs);
        const shape = crs.geographic ? onTurnOf(engine, moved, input.box) : moved;
        const hits = meeting(held, shape);
        const made = (side ? [] : hits).flatMap((hit) => {
          const piece = common(shape, hit.shape).only(2);
          if (piece) add(piece, [fid, hit.fid], shape, hit.shape);
          return piece ?? [];
        });
        shared += made.length;
        if (isDoubled(engine.geos, made)) tally.doubled++;
        const left = rest(shape, hits);
        if (left) add(left, alone, shape);
      }
    }
    if (unfit) engine.report.note(`Left out ${counted(unfit, "feature")} that had no polygon.`);
    if (shared === 0) engine.report.note(`${input.name} and ${other.name} do not overlap, so nothing was split.`);
    notePieces(engine, tally, input, other);
    return { data: writer.finish() };
  },
});
