import fc from "fast-check";
import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { inWindows } from "../../testing/far-places.ts";
import { gridOf, rasterFile } from "../../testing/make-data.ts";

const deskWith = async (cells, more = {}) => Desk.with(await rasterFile("cover.tif", { cells, noData: 0, ...more }));

test("a patch keeps its holes, and cells that meet at a corner are apart", async () => {
  const desk = await deskWith([
    [1, 1, 1, 0],
    [1, 2, 1, 0],
    [1, 1, 2, 0],
  ]);
  const { rows, geometries, areas } = await desk.layerFrom("polygonize cover.tif");
  const found = rows.map(({ value }, i) => [value, geometries[i].coordinates.length, Math.round(areas[i])].join());
  expect(found.toSorted()).toEqual(["1,2,700", "2,1,100", "2,1,100"]);
});

/** The sizes of the patches, by flooding. */
function flooded(grid) {
  const cells = structuredClone(grid);
  const flood = (x, y, value) => {
    if (cells[y]?.[x] !== value) return 0;
    cells[y][x] = 0;
    return 1 + flood(x + 1, y, value) + flood(x - 1, y, value) + flood(x, y + 1, value) + flood(x, y - 1, value);
  };
  return grid.flatMap((row, y) => row.flatMap((value, x) => (cells[y][x] ? `${value}:${flood(x, y, value)}` : [])));
}

test.each([1, 40, 10_000])("random cells give valid polygons of the right sizes, in windows of %d", async (window) => {
  const values = fc.sample(fc.constantFrom(0, 1, 1, 1, 1, 1, 2, 3), { seed: window, numRuns: 900, unbiased: true });
  const cells = gridOf(30, 30, (x, y) => values[30 * y + x]);
  const desk = await deskWith(cells);
  const { rows, geometries } = await inWindows(desk, window, () => desk.layerFrom("convert cover.tif to polygons"));
  const shapes = geometries.map((geometry) => desk.engine.geos.from(geometry));
  expect(shapes.every((shape) => shape.isValid)).toBe(true);
  expect(rows.map(({ value }, i) => `${String(value)}:${shapes[i].planeArea / 100}`).toSorted()).toEqual(
    flooded(cells).toSorted(),
  );
});

test.each(["Float32", "Int16"])("measurements in %s are refused, with a way out", async (type) => {
  const desk = await deskWith(
    gridOf(20, 20, (x, y) => 1.5 + x + 20 * y),
    { type },
  );
  await desk.try("vectorise cover.tif");
  expect(desk.said).toMatch(/measurements, not classes. Reclassify/);
  expect(desk.paths).toEqual(["cover.tif"]);
});
