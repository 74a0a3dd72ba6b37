import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { gridOf, rasterFile } from "../../testing/make-data.ts";

const made = async (desk, request) => desk.raster((await desk.run(request)).path);

/** Classes with names and colours, as a sidecar gives them. */
async function named(name, names, grid) {
  const categories = names.map((label) => `<Category>${label}</Category>`).join("");
  const colours = names.map((_, code) => `<Entry c1="${50 * code}" c2="0" c3="0" c4="255"/>`).join("");
  const band = `<CategoryNames>${categories}</CategoryNames><ColorInterp>Palette</ColorInterp><ColorTable>${colours}</ColorTable>`;
  return {
    ...(await rasterFile(name, { type: "Byte", ...grid })),
    [`${name}.aux.xml`]: `<PAMDataset><PAMRasterBand band="1">${band}</PAMRasterBand></PAMDataset>`,
  };
}

test.each([
  "clip cover.tif to the box 0, 0, 0.0002, 0.0002",
  "reproject cover.tif to EPSG:32631",
  "resample cover.tif to 5 m",
  "mosaic cover.tif and more.tif",
  "mosaic cover.tif and wide.tif",
])("class names and a class 0 survive: %s", async (request) => {
  const desk = await Desk.with({
    ...(await named("cover.tif", ["Sea", "", "Wood"], { cells: gridOf(4, 4, (x) => 2 * (x % 2)) })),
    ...(await named("more.tif", ["Sea", "", "Wood"], { cells: [[2, 255]], west: 60, noData: 255 })),
    ...(await rasterFile("wide.tif", { cells: [[2]], west: 60, type: "Int16" })),
  });
  const { raster, cells } = await made(desk, request);
  expect(new Set(cells.filter((value) => !Number.isNaN(value)))).toEqual(new Set([0, 2]));
  expect(raster.info.bands[0].categories).toEqual(["Sea", "", "Wood"]);
});

test("named classes are never blended, and a code with two names is pointed out", async () => {
  const desk = await Desk.with({
    ...(await named("cover.tif", ["Sea", "Wood"], { cells: [[0, 1]] })),
    ...(await named("more.tif", ["Sea", "Town"], { cells: [[0, 1]], west: 20 })),
  });
  expect((await desk.run("mosaic cover.tif and more.tif")).notes).toMatch(/Code 1 is "Wood" in one input and "Town"/);
  await desk.try("resample cover.tif to 5 m using bilinear");
  expect(desk.said).toMatch(/Use nearest or majority/);
});

test("in a mosaic, one input's mark for no data may be another's value", async () => {
  const desk = await Desk.with({
    ...(await rasterFile("left.tif", { cells: [[0, 255, 7]], type: "Byte", noData: 7 })),
    ...(await rasterFile("right.tif", { cells: [[3, 7, 0]], type: "Byte", noData: 0, west: 20 })),
  });
  expect((await made(desk, "mosaic left and right")).cells).toEqual([0, 255, 3, 7, NaN]);
});

test("a mosaic leaves the first raster's cells as they are, though another is off its grid", async () => {
  const desk = await Desk.with({
    ...(await rasterFile("left.tif", { cells: gridOf(3, 3, (x, y) => x * y + 0.5), west: -33 })),
    ...(await rasterFile("right.tif", { cells: gridOf(3, 3, (x) => x * x + 0.25) })),
  });
  const { path, notes } = await desk.run("mosaic right and left");
  expect((await desk.raster(path)).cells.slice(4, 7)).toEqual([0.25, 1.25, 4.25]);
  expect(notes).toMatch(/Resampled left to that grid bilinearly/);
});

test("a raster across the antimeridian keeps its detail in degrees", async () => {
  const cells = gridOf(20, 20, (x) => x + 0.5);
  const desk = await Desk.with(
    await rasterFile("isle.tif", { cells, epsg: 32_760, cell: 1000, west: 809_000, north: 8_130_000 }),
  );
  const { raster, cells: moved } = await made(desk, "reproject isle.tif to EPSG:4326");
  expect(raster.width).toBeLessThan(30);
  expect(moved.filter((value) => value > 0).length).toBeGreaterThan(380);
  expect((await made(desk, `reproject that to EPSG:32760`)).cells.filter((value) => value > 0).length).toBeGreaterThan(
    370,
  );
});
