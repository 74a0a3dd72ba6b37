import type { Shape } from "../../engine/shape.ts";
import { layer } from "../args/dataset.ts";
import { field } from "../args/field.ts";
import { defineOp, derived, optional } from "../define.ts";

const INTO_ONE =
  "[together] (into|to|as) (one|a single|1) [single] [feature|shape|polygon|line|outline|boundary|area|geometry]";

export default defineOp({
  name: "dissolve",
  summary: "Fuses the features of one layer: all of them, or those that share a value.",
  args: {
    input: layer("Which layer should be dissolved", [], { placed: false }),
    by: optional(field("Which field holds the value to share")),
  },
  phrases: [
    `dissolve [{input}] [(by|on|using|based on|per) {by}|${INTO_ONE}|together]`,
    "(merge|combine|fuse|aggregate|unite|union) {input} (by|per|with the same|that share [a|the same]) {by}",
    `(merge|combine|fuse|unite|union) {input} ${INTO_ONE}`,
    "(remove|dissolve) the (internal|inner) (borders|boundaries) (of|in|between) {input}",
  ],
  nouns: ["{input} dissolved [by {by}]"],
  examples: {
    "dissolve the estates by tenure": { input: "estates.gpkg", by: "tenure" },
    "fuse the parishes into one shape": { input: "parishes.gpkg" },
  },
  say: ({ input, by }) => `Dissolve ${input.label} into one feature${by ? ` for each ${by.name}` : ""}`,
  result: ({ input, by }) => derived(input, "dissolved", { fields: by ? [by] : [] }),
  run({ input, by }, engine) {
    const keys = by ? [by] : [];
    const groups = new Map<unknown, { fid: number; shapes: Shape[] }>();
    for (const { fid, shape, values } of input.features(keys.map((key) => key.name))) {
      if (!groups.has(values[0])) groups.set(values[0], { fid, shapes: [] });
      if (shape) groups.get(values[0])!.shapes.push(engine.geos.keep(shape));
    }
    if (groups.has(null)) engine.report.note(`The features with no ${by!.name} form a group of their own.`);
    const writer = engine.derive(input, { copy: [{ layer: input, fields: keys }] });
    for (const { fid, shapes } of engine.geos.scoped(groups.values())) {
      const union = engine.geos.union(shapes);
      writer.add(input.geometry === "line" ? union.derive("LineMerge") : union, [fid]);
    }
    return { data: writer.finish() };
  },
});
