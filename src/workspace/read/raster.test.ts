import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { formatFiles } from "../../testing/format-files.ts";
import { gridOf, rasterFile } from "../../testing/make-data.ts";

const BOX = [500_000, 5_000_000, 500_400, 5_000_240];
const COLOURS = [
  (column) => 4 * column + 20,
  (_, row) => 6 * row + 30,
  (column, row) => 200 - 2 * column - 2 * row,
].map((value) => gridOf(40, 24, value));

test.each([
  ["jpeg.tif", 3],
  ["jpeg-ycbcr.tif", 8],
  ["webp.tif", 0],
  ["zstd-planes.tif", 0],
])("the colours of %s are within %d of those that went in", async (name, loss) => {
  const desk = await Desk.with(formatFiles(name));
  for (const [band, grid] of COLOURS.entries()) {
    const { raster, cells } = await desk.raster(name, band + 1);
    expect(raster).toMatchObject({ box: BOX, crs: { id: "EPSG:32631" } });
    expect(Math.max(...grid.flat().map((value, cell) => Math.abs(value - cells[cell])))).toBeLessThanOrEqual(loss);
  }
});

test.each(["zstd.tif", "zstd-float.tif", "lerc.tif", "lerc-zstd.tif"])(
  "%s keeps its heights and its gap",
  async (name) => {
    const desk = await Desk.with(formatFiles(name));
    const heights = gridOf(40, 24, (column, row) => (column === 3 && row === 2 ? NaN : column + 100 * row)).flat();
    expect((await desk.raster(name)).cells).toEqual(heights);
    const { path } = await desk.run([{ op: "convert", input: name, name: "plain.tif" }]);
    expect((await desk.raster(path)).cells).toEqual(heights);
  },
);

test("a compression that cannot be read is named, with the way out", async () => {
  const { unreadable } = (await Desk.with(formatFiles("lzma.tif"))).workspace.state;
  expect(unreadable).toMatchObject([{ reason: expect.stringMatching(/compression .* DEFLATE/) }]);
});

test.each([
  ["photo.png", "photo.pgw"],
  ["photo.jpg", "photo.JGW"],
  ["photo.webp", "photo.wld"],
  ["photo.tif", "photo.tfw"],
])("%s is placed by %s, and its system is asked for", async (name, worldFile) => {
  const args = name.endsWith(".tif") ? ["-co", "PROFILE=BASELINE"] : [];
  const { [name]: picture } = await rasterFile(name, { cells: COLOURS, type: "Byte", args });
  const desk = await Desk.with({ [name]: picture, [worldFile]: "10\r\n0\r\n0\r\n-10\r\n500005\r\n5000235\r\n" });
  expect(desk.workspace.state.datasets).toMatchObject([{ id: name, extent: BOX, crs: undefined }]);
  await desk.workspace.remember(name, { crs: "EPSG:32631" });
  expect((await desk.raster(name)).raster).toMatchObject({ box: BOX, crs: { id: "EPSG:32631" } });
});

test("a picture without a world file has no place", async () => {
  const { "photo.png": picture } = await rasterFile("photo.png", { cells: COLOURS, type: "Byte" });
  const { datasets } = (await Desk.with({ "photo.png": picture })).workspace.state;
  expect(datasets).toMatchObject([{ extent: undefined, raster: { unplaced: true } }]);
});

test("a picture stored south up is turned", async () => {
  const { "a.png": picture } = await rasterFile("a.png", { cells: [[1], [2], [3]], type: "Byte" });
  const { raster, cells } = await (
    await Desk.with({ "a.png": picture, "a.pgw": "10\n0\n0\n10\n5\n5\n" })
  ).raster("a.png");
  expect([cells, raster.box]).toEqual([
    [3, 2, 1],
    [0, 0, 10, 30],
  ]);
});

test("the scale and offset in a file are applied, and not to its gaps", async () => {
  const grid = { cells: [[100, 0, 250]], type: "Int16", noData: 0, args: ["-a_scale", 0.5, "-a_offset", -50] };
  expect((await (await Desk.with(await rasterFile("heat.tif", grid))).raster("heat.tif")).cells).toEqual([0, NaN, 75]);
});

test("PMTiles of pictures, and MBTiles made from them, are rasters", async () => {
  const desk = await Desk.with(formatFiles("pictures.pmtiles"));
  const { path } = await desk.run("convert pictures to MBTiles");
  for (const id of ["pictures.pmtiles", path]) {
    const { raster, cells } = await desk.raster(id, 2);
    expect(raster.box).toEqual([0, 0, 20_037_508, 20_037_508].map((edge) => expect.closeTo(edge, -1)));
    expect(new Set(cells)).toEqual(new Set([100]));
  }
});
