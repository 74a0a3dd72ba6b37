import { type Box, grown, holds, longSide, overlaps } from "../../engine/box.ts";
import { type Crs, EDGE_METRES, sameCrs } from "../../engine/crs.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Value } from "../../engine/field.ts";
import type { Feature, Layer } from "../../engine/layer.ts";
import type { Shape } from "../../engine/shape.ts";
import { ShapeIndex } from "../../engine/shape-index.ts";
import { wkbBox } from "../../engine/wkb.ts";
import { counted } from "../../engine/wording.ts";
import type { LiveArea } from "../args/area.ts";

export interface Loaded {
  fid: number;
  shape: Shape;
  values: Value[];
}

/** A shape in another system. Its edges get more points first, so that they keep their course on the ground. */
export function movedTo(engine: Engine, shape: Shape, from: Crs, to: Crs): Shape {
  if (sameCrs(from, to)) return shape;
  return shape
    .densified(EDGE_METRES / from.unit)
    .moved(engine.proj.move(from, to))
    .repaired();
}

/**
 * A layer's shapes in memory, in another layer's system and without heights. With `near`, a box in that system, only
 * what lies around it is taken: the far side of the world has no place in a local system.
 */
export function loadShapes(
  engine: Engine,
  layer: Layer,
  crs: Crs,
  near?: Box,
  fields: readonly string[] = [],
): Loaded[] {
  const from = layer.knownCrs;
  const moved = near && (sameCrs(from, crs) ? near : engine.proj.moveBox(near, crs, from));
  if (near && !moved) return [];
  const window = moved && grown(moved, longSide(moved) / 10 + EDGE_METRES / from.unit);
  const loaded: Loaded[] = [];
  for (const { fid, shape, values } of layer.features(
    fields,
    ({ wkb }) => !!wkb && (!window || overlaps(window, wkbBox(wkb))),
  )) {
    if (!shape) continue;
    const whole = !window || sameCrs(from, crs) || holds(window, shape.box);
    const part = whole ? shape : shape.intersection(engine.geos.rectangle(window)).only(shape.dimension);
    if (part) loaded.push({ fid, values, shape: engine.geos.keep(movedTo(engine, part.flat(), from, crs)) });
  }
  if (!sameCrs(from, crs)) engine.report.note(`${layer.name} was brought from ${from.name} to ${crs.name} for this.`);
  return loaded;
}

/** An area as polygons that do not overlap one another, in the system of the data that it is laid over. */
export function loadArea(engine: Engine, area: LiveArea, crs: Crs, near: Box): Shape {
  if ("polygons" in area) {
    const shapes = loadShapes(engine, area.polygons, crs, near).flatMap(({ shape }) => shape.only(2) ?? []);
    return engine.geos.union(shapes);
  }
  const [box, from] =
    "extentOf" in area
      ? [area.extentOf.box, area.extentOf.knownCrs]
      : [area.box, area.degrees ? engine.proj.wgs84 : crs];
  const writer = engine.newLayer({ name: "The box", crs: from, geometry: "polygon" });
  writer.add(engine.geos.rectangle(box));
  return loadArea(engine, { label: area.label, polygons: writer.finish() }, crs, near);
}

/**
 * A layer's features for an overlay. Cutting a line that runs back over itself leaves that stretch once, so the same
 * is done to lines that are not cut: a feature's length must not depend on whether it meets an edge.
 */
export function* overlaid(engine: Engine, input: Layer, fields?: readonly string[]): Generator<Feature> {
  let retraced = 0;
  for (const feature of input.features(fields)) {
    const { shape } = feature;
    const once = shape?.dimension === 1 && !shape.isSimple ? shape.derive("UnaryUnion") : undefined;
    const shorter = once !== undefined && once.planeLength < shape!.planeLength * (1 - 1e-9);
    if (shorter) retraced++;
    yield shorter ? { ...feature, shape: once } : feature;
  }
  if (retraced)
    engine.report.note(
      `${input.name} has ${counted(retraced, "line")} that ran over the same stretch twice. Such stretches now count once.`,
    );
}

/** Keeps what lies inside an area, or what lies outside. Only features on its edge are cut; the rest are copied. */
export function cutByArea(engine: Engine, input: Layer, area: LiveArea, keep: "inside" | "outside"): Layer {
  const mask = loadArea(engine, area, input.knownCrs, input.box);
  const index = new ShapeIndex(mask.parts().map((shape) => ({ shape })));
  const writer = engine.derive(input);
  let [touched, unplaced] = [0, 0];
  for (const { fid, shape } of overlaid(engine, input)) {
    if (!shape) {
      unplaced++;
      if (keep === "outside") writer.add(null, [fid]);
      continue;
    }
    const hits = index.intersecting(shape).map((hit) => hit.shape);
    if (hits.length > 0) touched++;
    const covered = hits.some((hit) => hit.covers(shape));
    if (hits.length === 0 || covered) {
      if (covered === (keep === "inside")) writer.add(shape, [fid]);
      continue;
    }
    const cutter = hits.length === 1 ? hits[0]! : engine.geos.multi(hits);
    // A collection is cut one dimension at a time, so that its points and lines stay.
    const pieces = [0, 1, 2].flatMap((dimension) => {
      const part = shape.only(dimension);
      return (keep === "inside" ? part?.intersection(cutter) : part?.difference(cutter))?.only(dimension) ?? [];
    });
    if (pieces.length > 0) writer.add(pieces.length === 1 ? pieces[0]! : engine.geos.collect(pieces), [fid]);
  }
  if (unplaced && keep === "inside") engine.report.note(`Left out ${counted(unplaced, "feature")} without geometry.`);
  if (touched === 0) engine.report.note(`Nothing in ${input.name} lies in ${area.label}.`);
  else if (writer.count === 0) {
    engine.report.note(
      keep === "inside" ? `${input.name} only touches ${area.label}.` : `All of ${input.name} lies in ${area.label}.`,
    );
  }
  return writer.finish();
}
