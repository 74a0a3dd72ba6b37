import { type Box, grown } from "../../engine/box.ts";
import { METRES_PER_DEGREE } from "../../engine/crs.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Value } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import type { Shape } from "../../engine/shape.ts";
import { counted } from "../../engine/wording.ts";
import { flag } from "../args/simple.ts";
import type { Source } from "../scope.ts";
import { GRID_FLAG, measuredOn } from "./grid-measures.ts";

export const BUFFER_OPTIONS = {
  dissolve: flag("Merge all the buffers into one shape"),
  grid: GRID_FLAG,
};

interface Options {
  input: Layer;
  dissolve?: boolean;
  grid?: boolean;
}

export const AROUND =
  "(around|round|about|along|on|of|for|to|from|either side of|on (each|either) side of|on both sides of)";
export const DISSOLVED =
  "[[,] (dissolved|merged|(dissolving|merging|and dissolve|and merge) [the|any] (overlaps|overlapping ones)) {dissolve=true}]";

export const bufferedHow = (grid?: boolean, dissolve?: boolean): string =>
  `${measuredOn(grid)}${dissolve ? ", merged into one shape" : ""}`;

export function boundsWithin({ bounds }: Source, metres: number): Box | undefined {
  // Generous east and west, where degrees are shorter.
  const reach = Math.max(0, metres) / METRES_PER_DEGREE;
  return bounds && grown(bounds, 4 * reach, reach);
}

export function bufferOf({ input, grid }: Options, shape: Shape, metres: number): Shape | null {
  if (metres === 0) return shape.only(2);
  return (grid ? shape.buffer(metres / input.knownCrs.unit) : input.ground.buffer(shape, metres)).only(2);
}

/** Buffers each feature by the metres that its values call for. One with no size stays, without geometry. */
export function bufferLayer(
  engine: Engine,
  options: Options,
  sizeOf: (values: Value[]) => number | null,
  fields?: string[],
): Layer {
  const { input, dissolve } = options;
  const writer = engine.derive(input, { geometry: "polygon", ...(dissolve && { copy: [] }) });
  const buffers: Shape[] = [];
  let vanished = 0;
  for (const { fid, shape, values } of input.features(fields)) {
    const metres = sizeOf(values);
    const sized = shape && metres !== null;
    const buffer = sized ? bufferOf(options, shape, metres) : null;
    if (sized && !buffer) vanished++;
    else if (!dissolve) writer.add(buffer, [fid]);
    else if (buffer) buffers.push(engine.geos.keep(buffer));
  }
  if (buffers.length > 0) writer.add(engine.geos.union(buffers));
  if (vanished) engine.report.note(`Left out ${counted(vanished, "feature")} that shrank to nothing.`);
  return writer.finish();
}
