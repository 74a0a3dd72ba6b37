import type { Box } from "../../engine/box.ts";
import { type Crs, sameCrs } from "../../engine/crs.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Feature, Layer } from "../../engine/layer.ts";
import type { Shape } from "../../engine/shape.ts";
import { ShapeIndex } from "../../engine/shape-index.ts";
import { counted } from "../../engine/wording.ts";
import type { LiveArea } from "../args/area.ts";
import { brought, type Loaded } from "./bring.ts";

export { type Loaded, movedTo } from "./bring.ts";

/** The shapes that `brought` gives, held in memory and without heights. */
export function loadShapes(
  engine: Engine,
  layer: Layer,
  crs: Crs,
  near?: Box,
  fields: readonly string[] = [],
): Loaded[] {
  noteBrought(engine, layer, crs);
  return Array.from(brought(engine, layer, crs, near, fields), (item) => ({
    ...item,
    shape: engine.geos.keep(item.shape.flat()),
  }));
}

export function noteBrought(engine: Engine, { name, knownCrs: from }: Layer, crs: Crs): void {
  if (!sameCrs(from, crs)) engine.report.note(`${name} was brought from ${from.name} to ${crs.name} for this.`);
}

/** An area as polygons that do not overlap one another, in the system of the data that it is laid over. */
export function loadArea(engine: Engine, area: LiveArea, crs: Crs, near?: Box): Shape {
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
export function* overlaid(
  engine: Engine,
  input: Layer,
  fields?: readonly string[],
  features: Iterable<Feature> = input.features(fields),
): Generator<Feature> {
  let retraced = 0;
  for (const feature of features) {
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
  if (keep === "inside") noteUnplaced(engine, unplaced);
  if (touched === 0) engine.report.note(`Nothing in ${input.name} lies in ${area.label}.`);
  else if (writer.count === 0) {
    engine.report.note(
      keep === "inside" ? `${input.name} only touches ${area.label}.` : `All of ${input.name} lies in ${area.label}.`,
    );
  }
  return writer.finish();
}

export function noteUnplaced(engine: Engine, count: number): void {
  if (count) engine.report.note(`Left out ${counted(count, "feature")} without geometry.`);
}
