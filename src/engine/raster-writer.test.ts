import { expect, test } from "vitest";
import { nodeEngine } from "../testing/node-engine.ts";

test.each(["Byte", "Int32", "Float32", "Float64"])("%s cells read back, with no data around the edge", async (type) => {
  const engine = await nodeEngine();
  const grid = { width: 3, height: 2, transform: [100, 10, 0, 50, 0, -10], crs: engine.proj.crs("EPSG:32632") };
  const writer = engine.newRaster({ name: "made", grid, type });
  writer.write([0, 0, 3, 1], [1, 2, NaN]);
  writer.write([0, 1, 3, 1], [4, 5, 6]);
  const raster = writer.finish();
  expect([...raster.read(1, [-1, 0, 4, 3])]).toEqual([NaN, 1, 2, NaN, NaN, 4, 5, 6, NaN, NaN, NaN, NaN]);
  expect(raster).toMatchObject({ box: [100, 30, 130, 50], crs: { id: "EPSG:32632" } });
});
