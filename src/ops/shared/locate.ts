import { grown } from "../../engine/box.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Layer } from "../../engine/layer.ts";
import type { Shape } from "../../engine/shape.ts";
import { counted, figure } from "../../engine/wording.ts";
import { type Loaded, noteUnplaced } from "./overlay.ts";
import { hairOf, holdAround, isSliver, meeting } from "./pairs.ts";
import { Proximity } from "./proximity.ts";

export type Relation = "intersects" | "inside" | "outside" | "contains" | "near" | "far";

interface Test {
  passes(shape: Shape, fid: number): boolean;
  /** The cases that someone might have counted otherwise. */
  doubts?(): (string | false)[];
}

function byDistance(engine: Engine, input: Layer, other: Layer, metres: number, near: boolean): Test {
  const proximity = new Proximity(engine, input, other);
  return { passes: (shape, fid) => (proximity.nearest(shape, fid, metres) !== undefined) === near };
}

function byContact(engine: Engine, input: Layer, other: Layer, relation: Relation): Test {
  const { geos } = engine;
  const held = holdAround(engine, other, input);
  const hair = hairOf(input, other) / input.knownCrs.unit;
  const hitsOf = (shape: Shape, fid: number) =>
    meeting(held, shape).filter((hit) => input !== other || hit.fid !== fid);
  const widened = new Map<Loaded, Shape>();
  const widen = (hit: Loaded) => widened.get(hit) ?? widened.set(hit, geos.keep(hit.shape.buffer(hair))).get(hit)!;
  const together = (shape: Shape, covers: Shape[]) =>
    covers.some((cover) => cover.covers(shape)) ||
    (covers.length > 1 &&
      geos.union(covers.map((cover) => cover.intersection(geos.rectangle(grown(shape.box, hair))))).covers(shape));
  const isInside = (shape: Shape, hits: Loaded[]) =>
    together(
      shape,
      hits.map((hit) => hit.shape),
    );
  const isNearlyInside = (shape: Shape, hits: Loaded[]) => together(shape, hits.map(widen));
  const overlaps = (shape: Shape, hit: Loaded) => {
    if (hit.shape.covers(shape) || shape.covers(hit.shape)) return true;
    const dimension = Math.min(shape.dimension, hit.shape.dimension);
    if (Math.max(shape.dimension, hit.shape.dimension) < 2) return true;
    const piece = shape.intersection(hit.shape).only(dimension);
    return piece !== null && !isSliver(piece, hair);
  };
  let [doubtful, lenient, straddling] = [0, 0, 0];
  const leniency = () =>
    lenient > 0 &&
    `Kept ${counted(lenient, "feature")} where an edge is crossed by under ${figure(hairOf(input, other) * 1000)} mm, which was taken for rounding.`;
  const some = () => `${counted(doubtful, "feature")} of ${input.name}`;
  if (relation === "inside") {
    return {
      passes(shape, fid) {
        const hits = hitsOf(shape, fid);
        if (isInside(shape, hits)) return true;
        if (isNearlyInside(shape, hits)) {
          lenient++;
          return true;
        }
        if (hits.some((hit) => overlaps(shape, hit))) doubtful++;
        return false;
      },
      doubts: () => [
        doubtful > 0 &&
          `Left out ${some()} only partly inside ${other.name}. To keep those too, ask which intersect it.`,
        leniency(),
      ],
    };
  }
  if (relation === "contains") {
    return {
      passes(shape, fid) {
        const hits = hitsOf(shape, fid);
        const whole = hits.filter((hit) => !hit.partial);
        if (whole.some((hit) => shape.covers(hit.shape))) return true;
        const wider = whole.length > 0 && shape.buffer(hair);
        if (wider && whole.some((hit) => wider.covers(hit.shape))) {
          lenient++;
          return true;
        }
        if (hits.some((hit) => overlaps(shape, hit))) doubtful++;
        return false;
      },
      doubts: () => [
        doubtful > 0 &&
          `Left out ${some()} with only part of a feature of ${other.name}. To keep those too, ask which intersect it.`,
        leniency(),
      ],
    };
  }
  // "Not within" may be meant to keep what straddles the edge.
  const areal = relation === "outside" && other.geometry === "polygon";
  return {
    passes(shape, fid) {
      const hits = hitsOf(shape, fid);
      if (hits.length > 0 && !hits.some((hit) => overlaps(shape, hit))) doubtful++;
      else if (areal && hits.length > 0 && !isInside(shape, hits)) straddling++;
      return hits.length > 0 === (relation === "intersects");
    },
    doubts: () => [
      doubtful > 0 &&
        `${relation === "outside" ? "Left out" : "Kept"} ${some()} that only touched the edge of ${other.name}.`,
      straddling > 0 &&
        `Left out ${counted(straddling, "feature")} of ${input.name} only partly outside ${other.name}. To keep the parts outside, erase it instead.`,
    ],
  };
}

/** Tells the rows of `input` that `other` was picked or made from, as a country is when its neighbours are asked for. */
function sourceTest(input: Layer, other: Layer): (fid: number) => boolean {
  const [own, theirs] = [input.origin, other.origin];
  if (input === other || !own || own.id !== theirs?.id) return () => false;
  const sources = new Set(Array.from(other.rows([], false), ({ fid }) => theirs.fidOf(fid)));
  sources.delete(null);
  return (fid) => sources.has(own.fidOf(fid));
}

/** The whole features of `input` that stand in a relation to `other`. */
export function locate(engine: Engine, input: Layer, other: Layer, relation: Relation, metres?: number): Layer {
  const test = metres
    ? byDistance(engine, input, other, metres, relation === "near")
    : byContact(engine, input, other, relation);
  const writer = engine.derive(input);
  const isSource = sourceTest(input, other);
  let [unplaced, sources] = [0, 0];
  for (const { fid, shape } of input.features()) {
    if (!shape) unplaced++;
    else if (test.passes(shape, fid)) {
      writer.add(shape, [fid]);
      if (isSource(fid)) sources++;
    }
  }
  if (writer.count > 0)
    engine.report.note(`Kept ${figure(writer.count)} of the ${counted(input.count, "feature")} of ${input.name}.`);
  if (sources)
    engine.report.note(`That includes the ${counted(sources, "feature")} that ${other.name} itself comes from.`);
  for (const doubt of test.doubts?.() ?? []) if (doubt) engine.report.note(doubt);
  noteUnplaced(engine, unplaced);
  return writer.finish();
}
