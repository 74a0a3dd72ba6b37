import { expect, test } from "vitest";
import { found } from "../../testing/ask.ts";
import { Desk } from "../../testing/desk.ts";
import { inWindows } from "../../testing/far-places.ts";
import { geojson, gridOf, metric, rasterFile, rectangle, sum, vectorFile } from "../../testing/make-data.ts";

const COVER = {
  cells: [
    [1, 1, 2],
    [1, 0, 0],
  ],
  type: "Byte",
  noData: 0,
  cell: 100,
};

test("each class has its cells, area and share of the cells with data", async () => {
  const desk = await Desk.with(await rasterFile("cover.tif", COVER));
  const { rows, notes } = await found(desk, "how many hectares of each class are in cover.tif?");
  expect(rows.map((row) => Object.values(row).map((value) => +Number(value).toFixed(5)))).toEqual([
    [1, 1, 3, 3, 75],
    [2, 2, 1, 1, 25],
  ]);
  expect(notes).toMatch(/without data \(2\)/);
  expect(desk.said).toMatch(/4 ha with data: class 1 \(3 ha, 75%\)/);
});

const FARMS = metric(
  [rectangle(0, 100, 250, 200), { farm: "Up" }],
  [rectangle(200, 100, 300, 200), { farm: "Over" }],
  [rectangle(900, 0, 950, 50), { farm: "Off" }],
);
const rounded = (rows) =>
  rows.map((row) => Object.values(row).map((value) => (typeof value === "number" ? +value.toFixed(4) : value)));

test("each zone gets its own rows, with cut cells counted in part", async () => {
  const desk = await Desk.with({ ...(await rasterFile("cover.tif", COVER)), "farms.geojson": FARMS });
  const { rows, notes } = await desk.layerFrom("area of each class of cover.tif in each farm, in hectares");
  expect(rounded(rows)).toEqual([
    ["Up", 1, 1, 2, 2, 80],
    ["Up", 2, 2, 0.5, 0.5, 20],
    ["Over", 2, 2, 1, 1, 100],
    ["Off", null, null, 0, 0, null],
  ]);
  expect(notes).toMatch(/no data in 1 zone of 3/);
});

test("within an area, ground under two polygons counts once", async () => {
  const desk = await Desk.with({ ...(await rasterFile("cover.tif", COVER)), "farms.geojson": FARMS });
  const { rows } = await desk.layerFrom("area of each class of cover.tif within the farms, in hectares");
  expect(rounded(rows).map((row) => row[3])).toEqual([2, 1]);
  expect(desk.said).toMatch(/3 ha with data in farms/);
});

test("names come from the class table, and survive a clip", async () => {
  const legend = geojson([[null, { Value: 2, CODE: "x", LABEL: "Heath & <scrub>" }]]);
  const desk = await Desk.with({
    ...(await rasterFile("cover.tif", COVER)),
    "cover.tif.vat.dbf": (await vectorFile("legend.shp", legend))["legend.dbf"],
    "farm.geojson": metric(rectangle(100, 100, 300, 200)),
  });
  const { rows } = await desk.layerFrom("clip cover.tif to the farm, then get the area per class");
  expect(rows.map((row) => row.class)).toEqual(["1", "Heath & <scrub>"]);
});

test("a world in degrees has the area of the Earth", async () => {
  const world = { cells: gridOf(36, 18, (_, row) => +(row < 9)), epsg: 4326, west: -180, north: 90, cell: 10 };
  const { rows } = await (await Desk.with(await rasterFile("cover.tif", world))).layerFrom("class areas of cover.tif");
  for (const row of rows) expect(row.area_km2).toBeCloseTo(510_065_621.7 / 2, 0);
});

test.each([
  [3857, 1_000_000, 8_400_000],
  [2263, 1_000_000, 200_000],
  [3413, -15_000, 15_000],
])("cells in EPSG:%d add up to the geodesic area of their outline, in any windows", async (epsg, west, north) => {
  const desk = await Desk.with({
    ...(await rasterFile("cover.tif", { cells: gridOf(30, 30, (x) => x % 3), epsg, west, north, cell: 1000 })),
    "edge.geojson": geojson([rectangle(west, north - 30_000, west + 30_000, north)], epsg),
  });
  const [outline] = (await desk.layer("edge.geojson")).areas;
  for (const window of [1000, 210]) {
    const { rows } = await inWindows(desk, window, () =>
      desk.layerFrom("area per class in cover.tif in square metres"),
    );
    expect(sum(rows.map((row) => row.area_m2)) / outline).toBeCloseTo(1, 5);
  }
});
