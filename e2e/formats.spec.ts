import { formatFiles } from "../src/testing/format-files.ts";
import { fromArrayBuffer } from "geotiff";
import { expect, test } from "./fixtures.ts";

const CELLS = {
  "zstd.tif": 1020,
  "lerc.tif": 1020,
  "lerc-zstd.tif": 1020,
  "webp.tif": 100,
  "jpeg.tif": 100,
  "jpeg-ycbcr.tif": 100,
  "pictures.pmtiles": 200,
};
const RASTERS = Object.keys(CELLS);

test("the codecs that load on demand work under the content policy", async ({ app }) => {
  await app.openFolder(formatFiles(...RASTERS, "wells.parquet"));
  await expect(app.page.locator(".unreadable")).toHaveCount(0);
  const saves = [
    ...RASTERS.map((input, index) => ({ input, name: `copy${index}.tif` })),
    ...["copy.parquet", "copy.xlsx", "copy.pmtiles"].map((name) => ({ input: "wells.parquet", name })),
  ];
  const run = async (steps) => {
    await app.say(JSON.stringify(steps.map((step) => ({ op: "convert", ...step }))));
    await app.accept();
    expect(await app.status(), await app.lastTurn.innerText()).toBe("done");
  };
  await run(saves);

  for (const ending of ["parquet", "xlsx", "pmtiles"]) {
    await run([{ input: `copy.${ending}`, name: `from_${ending}.csv` }]);
    expect(String(await app.read(`from_${ending}.csv`))).toContain("Źródło,12.5,1987-06-05");
  }
  // What formats/make.py put in the first band, at column 20 of row 10.
  for (const [index, value] of Object.values(CELLS).entries()) {
    const tiff = await fromArrayBuffer(new Uint8Array(await app.read(`copy${index}.tif`)).buffer);
    const [[cell]] = await (await tiff.getImage()).readRasters({ window: [20, 10, 21, 11] });
    expect(cell).toBeCloseTo(value, -1);
  }
});
