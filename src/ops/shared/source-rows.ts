import { Failure } from "../../engine/failure.ts";
import { toFids } from "../../engine/fids.ts";
import type { Layer } from "../../engine/layer.ts";
import type { Rows } from "../../project/screen.ts";

/** The rows of a dataset that a layer's own rows came from, through any number of steps. */
export function sourceRows(layer: Layer): Rows {
  const { origin } = layer;
  if (!origin) throw new Failure(`${layer.name} is not made of the features of one layer. Save it first.`);
  const fids = Array.from(layer.rows([], false), ({ fid }) => origin.fidOf(fid));
  return { id: origin.id, fids: toFids(fids.filter((fid) => fid !== null)) };
}
