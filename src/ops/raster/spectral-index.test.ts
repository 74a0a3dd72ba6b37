import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { rasterFile } from "../../testing/make-data.ts";

const photo = () =>
  rasterFile("photo.tif", { cells: [[[50, 200, 0]], [[90, 90, 9]], [[10, 10, 9]], [[150, 120, 0]]], type: "Byte" });
const cellsOf = async (desk, request) => (await desk.raster((await desk.run(request)).path)).cells;

test("an unknown band order is asked once and remembered", async () => {
  const desk = await Desk.with(await photo());
  await desk.try("calculate NDVI from photo.tif");
  expect(desk.said).toMatch(/Which of the 4 bands of photo.tif are NIR and red/);
  expect(desk.paths).toEqual(["photo.tif"]);
  const { path, notes } = await desk.run("red, green, blue, nir");
  expect((await desk.raster(path)).cells).toEqual([0.5, -0.25, NaN]);
  expect(notes).toMatch(/1 cell where the index divides by zero/);
  expect((await cellsOf(desk, "water index of photo.tif"))[0]).toBe(-0.25);
  expect(await cellsOf(desk, "calculate nir - red for photo.tif")).toEqual([100, -80, 0]);
  expect((await cellsOf(desk, "clip photo.tif to the extent of photo.tif, then calculate the NDVI"))[0]).toBe(0.5);
});

test("bands named in the request need no question, and an impossible order is refused", async () => {
  const desk = await Desk.with(await photo());
  expect((await cellsOf(desk, "NDVI of photo.tif, NIR is band 1 and red is band 4"))[0]).toBe(-0.5);
  await desk.try([{ op: "spectral_index", input: "photo.tif", index: "ndvi", bands: { red: 1, nir: 5 } }]);
  expect(desk.said).toMatch(/no band 5/);
});

test("an index with constants refuses counts that are not reflectance", async () => {
  const desk = await Desk.with(await photo());
  await desk.try("SAVI of photo.tif, red is 1 and NIR is 4");
  expect(desk.said).toMatch(/needs reflectance from 0 to 1/);
  expect((await cellsOf(desk, "SAVI of photo.tif, red is 1 and NIR is 4, scaled by 200"))[0]).toBeCloseTo(0.5, 6);
});
