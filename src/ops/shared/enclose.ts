import { isEmptyBox } from "../../engine/box.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Layer } from "../../engine/layer.ts";
import type { Shape } from "../../engine/shape.ts";
import { counted } from "../../engine/wording.ts";
import { layer } from "../args/dataset.ts";
import { field } from "../args/field.ts";
import { flag } from "../args/simple.ts";
import { type CheckedArgs, derived, type LiveArgs, optional } from "../define.ts";
import { Problem, type Result } from "../scope.ts";
import { EACH } from "./shape-phrases.ts";

/** A feature this small is held as its own hull, which has fewer corners. */
const SMALL_METRES = 10_000;

/** What the operations that draw one outline round features have in common. */
export const ENCLOSE_ARGS = {
  input: layer("Which layer should be enclosed"),
  each: flag("Make one for each feature"),
  by: optional(field("Make one for each value of which field")),
};

type Args = typeof ENCLOSE_ARGS;

export const ENCLOSED = `(of|for|around|round|about|over|from|enclosing|that encloses) ([all of] {input} [[,] (by|per|for each|grouped by) {by}|[,] (per|for each) feature {each=true}]|${EACH} {by} (of|in) {input}|${EACH} [feature (of|in)] {each=true} {input})`;

export const enclosedWords = ({ input, each, by }: CheckedArgs<Args>): string =>
  each ? `each feature of ${input.label}` : by ? `each ${by.name} of ${input.label}` : `all of ${input.label}`;

export function enclosedResult({ input, each, by }: CheckedArgs<Args>, suffix: string): Result {
  if (each && by) throw new Problem(`Ask for one for each feature or one for each ${by.name}, not both.`);
  return derived(input, suffix, { geometry: "polygon", fields: each ? input.fields : by ? [by] : [] });
}

/** One outline for the layer, for each feature or for each value. */
export function enclose(engine: Engine, { input, each, by }: LiveArgs<Args>, outline: (shape: Shape) => Shape): Layer {
  const { geos, report } = engine;
  const keys = by ? [by] : [];
  const writer = engine.derive(input, {
    geometry: "polygon",
    copy: [{ layer: input, fields: each ? undefined : keys }],
  });
  let flat = 0;
  const write = (shape: Shape | null, fid: number) => {
    const polygon = shape && outline(shape).only(2);
    if (shape && !polygon?.planeArea) flat++;
    writer.add(polygon?.planeArea ? polygon : null, [fid]);
  };
  const groups = new Map<unknown, { fid: number; shapes: Shape[] }>();
  for (const { fid, shape, values } of input.features(keys.map((key) => key.name))) {
    if (each) {
      write(shape, fid);
      continue;
    }
    const group = groups.get(values[0]) ?? groups.set(values[0], { fid, shapes: [] }).get(values[0])!;
    if (shape)
      group.shapes.push(geos.keep(input.ground.isWide(shape, SMALL_METRES) ? shape : shape.derive("ConvexHull")));
  }
  for (const { fid, shapes } of geos.scoped(groups.values()))
    write(shapes.length > 0 ? geos.collect(shapes) : null, fid);
  if (groups.has(null)) report.note(`The features with no ${by!.name} form a group of their own.`);
  if (flat)
    report.note(
      `${counted(flat, "outline")} would have no area, being round one point or one straight row, and got no geometry.`,
    );
  if (isEmptyBox(input.box)) report.note(`${input.name} has no geometry to enclose.`);
  return writer.finish();
}
