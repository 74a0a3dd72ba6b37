import type { Box } from "../../../engine/box.ts";
import type { Engine } from "../../../engine/engine.ts";
import type { Layer } from "../../../engine/layer.ts";
import type { Raster } from "../../../engine/raster.ts";
import { counted } from "../../../engine/wording.ts";
import { inRows, OnGrid, reached } from "./on-grid.ts";

/** The values of some bands in the cell under each point, by row id, with NaN for no data. Says which have none. */
export function valuesAtPoints(
  engine: Engine,
  layer: Layer,
  raster: Raster,
  bands: readonly number[],
): Map<number, number[]> {
  const onGrid = new OnGrid(engine, layer, raster);
  const points: { fid: number; box: Box; values: number[] }[] = [];
  let [outside, unfit] = [0, 0];
  for (const { fid, shape } of layer.features()) {
    const single = shape?.dimension === 0 && shape.parts().length === 1;
    const [part] = single ? onGrid.parts(shape) : [];
    if (!single) unfit++;
    else if (!part) outside++;
    else {
      // The raster's own east and south edges still belong to it.
      const column = Math.min(raster.width - 1, Math.floor(part.box[0]));
      const row = Math.min(raster.height - 1, Math.floor(part.box[1]));
      points.push({ fid, box: [column, row, column, row], values: [] });
    }
  }
  for (const strip of engine.windows(raster)) {
    const present = inRows(points, strip);
    const window = reached(present, strip);
    if (!window) continue;
    for (const band of bands) {
      const cells = raster.read(band, window);
      for (const { box, values } of present) values.push(cells[(box[1] - window[1]) * window[2] + box[0] - window[0]]!);
    }
  }
  const blank = points.filter(({ values }) => values.some(Number.isNaN)).length;
  const { report } = engine;
  if (outside) report.note(`No value for ${counted(outside, "point")} outside ${raster.name}.`);
  if (blank) report.note(`No value for ${counted(blank, "point")} where ${raster.name} has no data.`);
  if (unfit)
    report.note(`No value for ${counted(unfit, "feature")} without exactly one point. Explode multipoints first.`);
  return new Map(points.map(({ fid, values }) => [fid, values]));
}
