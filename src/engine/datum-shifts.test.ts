import { expect, test } from "vitest";
import { runJob } from "../plan/run.ts";
import { newNodeEngine } from "../testing/node-engine.ts";
import { Desk } from "../testing/desk.ts";
import { geojson, point } from "../testing/make-data.ts";

/** An NTv2 grid over Germany that moves everything 36 seconds north. */
function grid() {
  const numbers = (kind, entries) => Object.entries(entries).map(([key, value]) => [key, value, kind]);
  const records = [
    ...numbers("int", { NUM_OREC: 11, NUM_SREC: 11, NUM_FILE: 1 }),
    ...numbers("text", { GS_TYPE: "SECONDS", VERSION: "", SYSTEM_F: "", SYSTEM_T: "" }),
    ...numbers("real", { MAJOR_F: 0, MINOR_F: 0, MAJOR_T: 0, MINOR_T: 0 }),
    ...numbers("text", { SUB_NAME: "ALL", PARENT: "NONE", CREATED: "", UPDATED: "" }),
    ...numbers("real", {
      S_LAT: 45 * 3600,
      N_LAT: 57 * 3600,
      E_LONG: -17 * 3600,
      W_LONG: -5 * 3600,
      LAT_INC: 12 * 3600,
      LONG_INC: 12 * 3600,
    }),
    ...numbers("int", { GS_COUNT: 4 }),
  ];
  const bytes = Buffer.alloc(16 * (records.length + 5));
  for (const [index, [key, value, kind]] of records.entries()) {
    bytes.write(key.padEnd(8), 16 * index);
    if (kind === "int") bytes.writeInt32LE(value, 16 * index + 8);
    else if (kind === "real") bytes.writeDoubleLE(value, 16 * index + 8);
    else bytes.write(value.padEnd(8), 16 * index + 8);
  }
  for (let node = 0; node < 4; node++) bytes.writeFloatLE(36, 16 * (records.length + node));
  bytes.write("END     ", 16 * (records.length + 4));
  return bytes;
}

test("a grid in the folder is used, and named", async () => {
  // As in the app, the run has engines of its own: those that read the folder have already missed the grid.
  const run = async (job, onProgress) => runJob(await newNodeEngine(), job, onProgress);
  const desk = await Desk.with(
    { "masts.geojson": geojson([point(9, 50)], 4314), "grids/BETA2007.gsb": grid() },
    { run },
  );
  const { geometries, notes } = await desk.layerFrom("reproject masts to EPSG:4258");
  expect(geometries).toEqual([point(expect.closeTo(9, 8), expect.closeTo(50.01, 8))]);
  expect(notes).toMatch(/from DHDN to ETRS89 used the grid BETA2007.gsb/);
});

test.each(["reproject masts to WGS 84", "save masts as KML"])(
  "%s says that it did without the grid",
  async (request) => {
    const desk = await Desk.with({ "masts.geojson": geojson([point(400_000, 300_000)], 27700) });
    expect((await desk.run(request)).notes).toMatch(
      /from OSGB36 to WGS 84 was made without its grid.*by 2 m.*uk_os_OSTN15/,
    );
  },
);

test.each(["buffer masts by 5 m", "reproject masts to EPSG:4277"])(
  "%s changes no datum, and says nothing of one",
  async (request) => {
    const desk = await Desk.with({ "masts.geojson": geojson([point(400_000, 300_000)], 27700) });
    expect((await desk.run(request)).notes).toBe("");
  },
);
