import { decode } from "fast-png";
import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { gridOf, rasterFile } from "../../testing/make-data.ts";

/** Four tiles of zoom 12, just north-east of 0, 0: red in the north and blue in the south. */
function scene() {
  const cells = [(row) => (row < 32 ? 200 : 0), () => 50, (row) => (row < 32 ? 0 : 200)].map((band) =>
    gridOf(64, 64, (_, row) => band(row)),
  );
  return rasterFile("scene.tif", { cells, type: "Byte", epsg: 3857, west: 100, north: 19_300, cell: 300 });
}

test("the pyramid has every level, with its rows counted from the south", async () => {
  const desk = await Desk.with(await scene());
  const { path } = await desk.run("make MBTiles from scene up to zoom 12");
  const { raster, cells } = await desk.raster(path);
  const tiles = desk.engine.sqlite
    .read(raster.path)
    .selectArrays("SELECT zoom_level, tile_column, tile_row FROM tiles ORDER BY 1 DESC, 2, 3");
  expect(tiles.slice(0, 6).map(String)).toEqual([
    "12,2048,2048",
    "12,2048,2049",
    "12,2049,2048",
    "12,2049,2049",
    "11,1024,1024",
    "10,512,512",
  ]);
  const redAt = (share) => cells[Math.floor(share * raster.height) * raster.width + (raster.width >> 1)];
  expect([redAt(0.25), redAt(0.75)]).toEqual([200, 0]);
});

test("a zoom that needs too many tiles is refused before any work", async () => {
  const desk = await Desk.with(await scene());
  await desk.try("make MBTiles from scene up to zoom 22");
  expect(desk.said).toMatch(/the limit is 250,000. Ask for a lower zoom/);
});

test("tiles that are drawn together have each pixel in its place, and a gap stays clear", async () => {
  // Five by four tiles of zoom 12, each of 8 by 8 cells. A square of sixteen is drawn at once.
  const cell = 40_075_016.685_578_49 / 2 ** 15;
  const bands = [(x) => 6 * x + 1, (_, y) => 7 * y + 1, () => 99];
  const isGap = (x, y) => x >= 8 && x < 20 && y >= 8 && y < 16;
  const cells = bands.map((band) => gridOf(40, 32, (x, y) => (isGap(x, y) ? 0 : band(x, y))));
  const grid = { cells, type: "Byte", noData: 0, epsg: 3857, west: 0, north: 32 * cell, cell };
  const desk = await Desk.with(await rasterFile("scene.tif", grid));
  const { raster } = await desk.raster((await desk.run("make MBTiles from scene up to zoom 12")).path);
  const tiles = desk.engine.sqlite
    .read(raster.path)
    .selectArrays("SELECT tile_column - 2048, 2051 - tile_row, tile_data FROM tiles WHERE zoom_level = 12");
  expect(tiles).toHaveLength(19);
  for (const [column, row, png] of tiles) {
    const { data, channels } = decode(png, { checkCrc: true });
    for (const step of [1, 6]) {
      const [x, y, at] = [8 * column + step, 8 * row + step, channels * 257 * (32 * step + 16)];
      const expected = isGap(x, y) ? [0, 0, 0, 0] : [...bands.map((band) => band(x, y)), 255];
      expect([...data.subarray(at, at + channels), 255].slice(0, 4)).toEqual(expected);
    }
  }
});

test.each(["make MBTiles", "make an MBTiles file from scene", "create mbtiles for scene", "make map tiles of scene"])(
  "%j is planned without a question",
  async (request) => {
    expect((await (await Desk.with(await scene())).run(request)).path).toBe("scene.mbtiles");
  },
);
