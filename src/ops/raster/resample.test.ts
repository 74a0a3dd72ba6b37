import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { gridOf, rasterFile, sum } from "../../testing/make-data.ts";

const made = async (desk, request) => desk.raster((await desk.run(request)).path);

test("a surface is averaged without its empty cells, and is not rounded", async () => {
  const cells = [
    [1001, 1002, -1, -1],
    [1003, 1004, -1, 1005],
  ];
  const desk = await Desk.with(
    await rasterFile("ground.tif", {
      cells,
      type: "Int16",
      noData: -1,
      west: 7,
      args: ["-mo", "MAPSAY_CONTENT=surface"],
    }),
  );
  const { raster, cells: coarse } = await made(desk, "resample ground.tif to 20 m");
  expect(coarse).toEqual([1002.5, 1005]);
  expect(raster.box).toEqual([7, 0, 47, 20]);
});

test.each(["to 7 m", "to 30 m cells", "to 30 m by majority"])("classes stay classes: %s", async (size) => {
  const cells = gridOf(12, 12, (x, y) => [0, 40, 90][((x >> 2) + (y >> 2)) % 3]);
  const desk = await Desk.with(await rasterFile("cover.tif", { cells, type: "Byte" }));
  const { raster, cells: result } = await made(desk, `resample cover.tif ${size}`);
  expect(new Set(result.filter((value) => !Number.isNaN(value)))).toEqual(new Set([0, 40, 90]));
  expect([raster.bands[0].type, raster.statesClasses]).toEqual(["Byte", true]);
});

test.each([
  "resample people.tif to 35 m by sum",
  "resample people.tif to 4 m, keeping the total",
  "coarsen people.tif by a factor of 3 using sum",
])("%s keeps the total", async (request) => {
  const cells = gridOf(10, 8, (x, y) => 100 + x * y);
  const desk = await Desk.with(await rasterFile("people.tif", { cells, type: "Byte" }));
  expect(sum((await made(desk, request)).cells)).toBeCloseTo(sum(cells.flat()), 4);
});

test.each([
  [4326, { west: 10, north: 60.005, cell: 0.001 }, [100 / 55_800, 100 / 111_412]],
  [3857, { west: 0, north: 8_400_000, cell: 100 }, [199.5, 199.8]],
  [2263, { west: 1e6, north: 2e5, cell: 100 }, [328.083, 328.083]],
])("a size is on the ground in EPSG:%i", async (epsg, place, sides) => {
  const desk = await Desk.with(
    await rasterFile("ground.tif", { cells: gridOf(10, 10, (x) => x + 0.5), epsg, ...place }),
  );
  const { raster } = await made(desk, "resample ground.tif to 100 m");
  raster.cell.forEach((side, axis) => expect(side / sides[axis]).toBeCloseTo(1, 3));
});

test("it takes another raster's grid, asks for a size, and refuses a size past the limit", async () => {
  const desk = await Desk.with({
    ...(await rasterFile("ground.tif", { cells: gridOf(10, 10, (x) => x + 0.5) })),
    ...(await rasterFile("model.tif", { cells: [[1, 2]], west: 25, north: 55 })),
  });
  const { raster, cells } = await made(desk, "align ground.tif with model.tif");
  expect([raster.box, cells]).toEqual([
    [25, 45, 45, 55],
    [3, 4],
  ]);
  await desk.try("resample ground.tif");
  expect(desk.said).toMatch(/How large/);
  await desk.try("resample ground.tif to 1 mm");
  expect(desk.said).toMatch(/Use larger cells/);
});
