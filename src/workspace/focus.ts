import { type Box, emptyBox, extend } from "../engine/box.ts";
import type { Data, Engine } from "../engine/engine.ts";
import { wkbPositions } from "../engine/wkb.ts";

function* positionsOf(data: Data): Generator<Float64Array> {
  if (data.kind === "layer") {
    for (const { wkb } of data.rows()) if (wkb) yield wkbPositions(wkb);
    return;
  }
  const shares = [0, 0.25, 0.5, 0.75, 1];
  yield Float64Array.from(shares.flatMap((u) => shares.flatMap((v) => data.place(u * data.width, v * data.height))));
}

/** For data across the antimeridian, whose bounds span the world: where it really is, with an east past 180. */
export function focusOf(engine: Engine, data: Data, bounds: Box | undefined): Box | undefined {
  if (!bounds || !data.crs || bounds[2] - bounds[0] < 180) return undefined;
  const toDegrees = engine.proj.lenientMove(data.crs, engine.proj.wgs84);
  const focus = emptyBox();
  for (const xy of positionsOf(data)) {
    toDegrees(xy);
    for (let i = 0; i < xy.length; i += 2) extend(focus, (xy[i]! + 360) % 360, xy[i + 1]!);
    if (!(focus[2] - focus[0] < 120)) return undefined;
  }
  return focus;
}
