import { z } from "zod/mini";
import { type Box, overlaps } from "../../engine/box.ts";
import { couldBeDegrees } from "../../engine/crs.ts";
import type { Layer } from "../../engine/layer.ts";
import type { Arg } from "../define.ts";
import { Problem, type Scope, type Source } from "../scope.ts";
import { anyData, layer } from "./dataset.ts";
import { statesNumber } from "./numbers.ts";
import { needCrs } from "./sources.ts";
import type { Data } from "../../engine/engine.ts";

const NUMBER = /[-−]?\d+(?:\.\d+)?/g;
const EXTENT_OF =
  /^(?:the )?(?:extent|bounds|bounding box|bbox|envelope) of (.+)$|^(.+?)(?:['’]s)? (?:extent|bounding box|bbox)$/i;

/** Polygons, the extent of a dataset, or a box in degrees or in the input's own coordinates. */
export type Area<Polygons, Extent> = { label: string } & (
  { polygons: Polygons } | { extentOf: Extent } | { box: Box; degrees: boolean }
);

export type LiveArea = Area<Layer, Data>;

/** Warns early of an overlay that can only come out empty. */
export function cautionIfApart(a: Source, b: Pick<Source, "label" | "bounds">, scope: Scope): void {
  if (a.bounds && b.bounds && !overlaps(a.bounds, b.bounds)) scope.caution(`${a.label} and ${b.label} do not overlap.`);
}

export function area(about: string): Arg<string | number[] | { extent: string }, Area<Source, Source>, LiveArea> {
  const polygons = layer(about, ["polygon"]);
  const any = anyData(about, { placed: true, text: false });
  return {
    about,
    type: z.union([z.string(), z.array(z.number()), z.strictObject({ extent: z.string() })]),
    schema: (scope) => ({
      anyOf: [
        polygons.schema(scope) ?? [],
        { type: "array", items: { type: "number" }, minItems: 4, maxItems: 4 },
        {
          type: "object",
          properties: { extent: any.schema(scope) },
          required: ["extent"],
          additionalProperties: false,
        },
      ].flat(),
    }),
    check(value, scope) {
      const input = scope.args.input as Source;
      if (!Array.isArray(value)) {
        const source = typeof value === "string" ? polygons.check(value, scope) : any.check(value.extent, scope);
        if (source.kind === "table") throw new Problem(`${source.label} has no geometry, and so no extent.`);
        cautionIfApart(input, source, scope);
        if (typeof value === "string") return { polygons: source, label: source.label };
        return { extentOf: source, label: `the extent of ${source.label}` };
      }
      const box = value as Box;
      if (box.length !== 4 || box[0] >= box[2] || box[1] >= box[3]) {
        throw new Problem("A box is four numbers in the order west, south, east, north.");
      }
      needCrs(input, scope);
      const degrees = couldBeDegrees(box);
      if (!degrees && input.crs?.geographic)
        throw new Problem(`That box cannot be degrees, which ${input.label} is in.`);
      const label = `the box ${box.join(", ")} (${degrees ? "longitude and latitude" : "in its own coordinates"})`;
      if (degrees) cautionIfApart(input, { label, bounds: box }, scope);
      return { box, degrees, label };
    },
    bind(words, scope) {
      const numbers = words.match(NUMBER) ?? [];
      const rest = words
        .replaceAll(NUMBER, "")
        .replaceAll(/\b(the|a|this|bounding|b?box|extent|bounds|rectangle|of|from|to)\b|[\s,;:()[\]]/gi, "");
      if (numbers.length === 4 && !rest) return numbers.map((text) => Number(text.replace("−", "-")));
      const [, after, before] = EXTENT_OF.exec(words) ?? [];
      const owner = after ?? before;
      return owner ? { extent: any.bind(owner, scope) } : polygons.bind(words, scope);
    },
    toWords: (value) =>
      typeof value === "string" ? value : Array.isArray(value) ? value.join(", ") : `the extent of ${value.extent}`,
    control: (scope) => ({
      kind: "text",
      example: "a layer, or west, south, east, north",
      options: polygons.schema(scope)?.enum as string[],
    }),
    question: (scope) => polygons.question(scope),
    wasSaid: (value, request) => !Array.isArray(value) || value.every((number) => statesNumber(request, number)),
    sources: (value) => ("polygons" in value ? [value.polygons] : "extentOf" in value ? [value.extentOf] : []),
    open(value, open) {
      if ("polygons" in value) return { ...value, polygons: open(value.polygons) as Layer };
      return "extentOf" in value ? { ...value, extentOf: open(value.extentOf) } : value;
    },
  };
}
