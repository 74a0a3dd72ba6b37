import fc from "fast-check";
import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { inWindows } from "../../testing/far-places.ts";
import { geojson, gridOf, metric, polygon, rasterFile, rectangle } from "../../testing/make-data.ts";

const ALL = ["mean", "sum", "min", "max", "count", "std", "majority", "median", "range"];
const zonal = (statistics, input = "plots.geojson") => ({ op: "zonal", input, raster: "dem.tif", statistics });
const CELLS = [
  [1, 2, -9999],
  [4, 8, -9999],
];
const deskWith = async (plots, grid = {}) =>
  Desk.with({ "plots.geojson": plots, ...(await rasterFile("dem.tif", { cells: CELLS, noData: -9999, ...grid })) });

test("cells count by the share that is covered", async () => {
  // Half of the 1, all of the 2, a quarter of the 4 and half of the 8.
  const { rows } = await (await deskWith(metric(rectangle(5, 5, 20, 20)))).layerFrom([zonal(ALL)]);
  const mean = 7.5 / 2.25;
  const wanted = [mean, 7.5, 1, 8, 2.25, Math.sqrt(40.5 / 2.25 - mean ** 2), 2, 2, 7];
  for (const [index, name] of ALL.entries()) expect(rows[0][`${name}_dem`]).toBeCloseTo(wanted[index], 6);
});

test("the names of the majorities' codes are told", async () => {
  const names = ["", "Water", "Heath"].map((name) => `<Category>${name}</Category>`).join("");
  const desk = await Desk.with({
    "plots.geojson": metric(rectangle(10, 10, 20, 20)),
    ...(await rasterFile("dem.tif", { cells: CELLS, noData: -9999 })),
    "dem.tif.aux.xml": `<PAMDataset><PAMRasterBand band="1"><CategoryNames>${names}</CategoryNames></PAMRasterBand></PAMDataset>`,
  });
  expect((await desk.layerFrom([zonal(["majority"])])).notes).toContain("The majority is a code of dem: 2 is Heath.");
});

test("an even split has its median midway, and its majority is said to be a tie", async () => {
  const desk = await deskWith(metric(rectangle(0, 0, 20, 20)));
  const { rows, notes } = await desk.layerFrom([zonal(["median", "majority"])]);
  expect(rows).toEqual([{ median_dem: 3, majority_dem: 1 }]);
  expect(notes).toMatch(/tie in 1 zone/);
});

test("no-data is left out, a tiny zone gets its cell, and every zone keeps its row", async () => {
  const zones = [rectangle(10, 0, 30, 20), rectangle(20, 0, 30, 20), rectangle(1, 1, 1.01, 1.01), null];
  const desk = await deskWith(metric(...zones, rectangle(900, 0, 910, 10)));
  const { rows, notes } = await desk.layerFrom("lowest and mean elevation in each plot");
  expect(rows.map((row) => row.min_dem)).toEqual([2, null, 4, null, null]);
  expect(rows[0].mean_dem).toBeCloseTo(5, 6);
  expect(notes).toMatch(
    /1 feature of plots without a polygon.*no data in 2 zones of 4.*only part of 1 zone.*1 zone smaller than a cell/,
  );
});

test.each(["EPSG:3857", "EPSG:4326"])("an island off the raster is said, for zones in %s", async (crs) => {
  const coordinates = [rectangle(0, 0, 20, 20), rectangle(9000, 0, 9100, 100)].map((part) => part.coordinates);
  const desk = await deskWith(metric({ type: "MultiPolygon", coordinates }));
  const { rows, notes } = await desk.layerFrom([
    { op: "reproject", input: "plots.geojson", crs },
    zonal(["sum"], "$step1"),
  ]);
  expect(rows[0].sum_dem).toBeCloseTo(15, 3);
  expect(notes).toMatch(/only part of 1 zone/);
});

test("a mean weighs cells by their ground area, on either side of the antimeridian", async () => {
  const grid = { cells: [[10], [0]], epsg: 4326, west: 180, north: 60, cell: 30 };
  const { rows } = await (await deskWith(geojson([rectangle(-180, 0, -150, 60)]), grid)).layerFrom([zonal(["mean"])]);
  // On a sphere the share above 30 degrees is 1 - sin 30 / sin 60, and the ellipsoid adds a little.
  expect(rows[0].mean_dem).toBeCloseTo(4.226 + 0.013, 2);
});

test.each([
  [32760, rectangle(815_000, 8_110_000, 825_000, 8_120_000), { west: 179.8, north: -16.8, cell: 0.1 }],
  [3413, rectangle(-5000, -5000, 5000, 5000), { west: -180, north: 90, cell: 90 }],
  [3413, polygon([-5000, -5000], [-5000, 5000], [5000, 5000], [5000, -5000]), { west: 0, north: 90, cell: 90 }],
])("a zone in EPSG:%d that holds the antimeridian or a pole meets cells in degrees", async (epsg, zone, grid) => {
  const desk = await deskWith(geojson([zone], epsg), {
    cells: gridOf(4, 2 + 2 * +(grid.cell < 1), () => 7),
    epsg: 4326,
    ...grid,
  });
  const { rows, notes } = await desk.layerFrom([zonal(["mean", "count"])]);
  expect(rows[0].mean_dem).toBe(7);
  // The zone's area over a cell's; round the pole, its mean reach in degrees over the cells' height.
  expect(rows[0].count_dem / (epsg === 3413 ? (4 * 5611) / 0.97 / 111_694 / 90 : 100 / 1.0013 / 117.85)).toBeCloseTo(
    1,
    2,
  );
  expect(notes).not.toMatch(/only part/);
});

test("sums match an overlay of each cell, whatever the window and the zones' system", async () => {
  const cells = gridOf(6, 6, (column, row) => 1 + ((column * 7 + row * 3) % 11));
  const corner = fc.tuple(fc.integer({ min: -15, max: 75 }), fc.integer({ min: -15, max: 75 }));
  const zones = fc
    .sample(fc.array(corner, { minLength: 3, maxLength: 9 }), { seed: 1, numRuns: 60 })
    .map((ring) => polygon(...ring));
  const desk = await deskWith(metric(...zones), { cells });
  const { geos } = desk.engine;
  const wanted = zones.map((zone) =>
    cells.flat().reduce((total, value, i) => {
      const [x, y] = [10 * (i % 6), 50 - 10 * Math.floor(i / 6)];
      return (
        total +
        (value *
          geos
            .from(zone)
            .repaired()
            .intersection(geos.rectangle([x, y, x + 10, y + 10])).planeArea) /
          100
      );
    }, 0),
  );
  const moved = [{ op: "reproject", input: "plots.geojson", crs: "EPSG:4326" }, zonal(["sum"], "$step1")];
  for (const [window, steps] of [
    [1000, [zonal(["sum"])]],
    [6, [zonal(["sum"])]],
    [12, moved],
  ]) {
    const { rows } = await inWindows(desk, window, () => desk.layerFrom(steps));
    for (const [index, row] of rows.entries()) expect(row.sum_dem ?? 0).toBeCloseTo(wanted[index], 3);
  }
});

test.each([
  ["dem.tif", 45],
  ["slope.tif", 25],
])("the mean slope with only %s at hand", async (name, wanted) => {
  const files = await rasterFile(name, { cells: gridOf(5, 5, (x) => 5 + 10 * x) });
  const desk = await Desk.with({ ...files, "plots.geojson": metric(rectangle(10, 10, 40, 40)) });
  const { rows } = await desk.layerFrom("mean slope in each plot");
  expect(Object.values(rows[0])[0]).toBeCloseTo(wanted, 0);
});

test("a band can be chosen, and one that is not there is refused", async () => {
  const desk = await deskWith(metric(rectangle(0, 0, 10, 10)), { cells: [[[1]], [[5]]] });
  expect((await desk.layerFrom("mean of band 2 of the dem per plot")).rows).toEqual([{ mean_dem_band2: 5 }]);
  await desk.try("mean of band 3 of the dem per plot");
  expect(desk.said).toMatch(/band/);
  expect(desk.last.kind).not.toBe("plan");
});

test.each(["mean elevation", "the mean", "average height"])("a later step can call the field %s", async (words) => {
  const desk = await deskWith(metric(rectangle(0, 10, 10, 20), rectangle(10, 0, 20, 10)));
  const { rows } = await desk.layerFrom(`average the dem for each plot, then keep those where ${words} is over 5`);
  expect(rows).toEqual([{ mean_dem: 8 }]);
});
