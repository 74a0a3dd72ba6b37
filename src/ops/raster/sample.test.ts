import { expect, test } from "vitest";
import { found } from "../../testing/ask.ts";
import { Desk } from "../../testing/desk.ts";
import { inWindows } from "../../testing/far-places.ts";
import { geojson, gridOf, metric, point, rasterFile } from "../../testing/make-data.ts";

test.each([1000, 2])("each point gets its cell in every band, or nothing, in windows of %d", async (window) => {
  const cells = [gridOf(2, 2, (x, y) => 2 * y + x), gridOf(2, 2, (x, y) => 10 * (2 * y + x))];
  const several = {
    type: "MultiPoint",
    coordinates: [
      [1, 1],
      [15, 15],
    ],
  };
  const desk = await Desk.with({
    "masts.geojson": metric(point(19, 11, 3), point(20, 0, 3), point(5, 15, 3), point(21, 5, 3), null, several),
    ...(await rasterFile("photo.tif", { cells, type: "Int16", noData: 0 })),
  });
  const { rows, notes, geometries } = await inWindows(desk, window, () => desk.layerFrom("sample photo at the masts"));
  expect(rows.map((row) => row.photo_band1)).toEqual([1, 3, null, null, null, null]);
  expect(rows.map((row) => row.photo_band2)).toEqual([10, 30, null, null, null, null]);
  expect(geometries[0].coordinates.flat()).toEqual([19, 11, 3]);
  expect(notes).toMatch(/1 point outside photo.*1 point where photo has no data.*2 features without exactly one/);
});

test("points in degrees meet a projected raster across the antimeridian, and far ones do no harm", async () => {
  // In this zone the antimeridian is at 819,400 m east, at this latitude.
  const grid = { cells: [[1, 2]], epsg: 32760, west: 799_400, north: 8_128_000, cell: 20_000 };
  const masts = geojson([point(179.9, -17), point(-179.9, -17), point(87, 0)]);
  const desk = await Desk.with({ "masts.geojson": masts, ...(await rasterFile("rain.tif", grid)) });
  expect((await found(desk, "what is the rain at each mast?")).rows).toEqual([
    { rain: 1 },
    { rain: 2 },
    { rain: null },
  ]);
});
