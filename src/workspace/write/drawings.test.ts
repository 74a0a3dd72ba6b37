import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, line, metric, point, rectangle } from "../../testing/make-data.ts";

test("GPX keeps points, and text that begins with a number", async () => {
  const shops = geojson([[point(9.5, 50.25), { name: "A & B", address: "12 High Street", code: "007", staff: 4 }]]);
  expect(await (await Desk.with({ "shops.geojson": shops })).layerFrom("convert shops to GPX")).toMatchObject({
    rows: [{ name: "A & B", ogr_address: "12 High Street", ogr_code: "007", ogr_staff: 4 }],
    geometries: [point(9.5, 50.25)],
  });
});

test("GPX has a polygon's outline as a track, and says so", async () => {
  const desk = await Desk.with({ "yards.geojson": geojson([rectangle(9, 50, 10, 51)]) });
  const { path, notes } = await desk.run("convert yards to GPX");
  expect((await desk.layer(`${path}:tracks`)).geometries).toMatchObject(
    [rectangle(9, 50, 10, 51)].map(({ coordinates }) => ({ coordinates })),
  );
  expect(notes).toMatch(/outlines are saved as tracks/);
});

test("DXF keeps shapes and their layers, and says what it leaves out", async () => {
  const pipe = line([0, 0, 1], [30, 40, 2]);
  const desk = await Desk.with({ "pipes.geojson": metric([pipe, { layer: "water", bore: 80 }], [null, { bore: 5 }]) });
  expect(await desk.layerFrom("convert pipes to DXF")).toMatchObject({
    rows: [{ Layer: "water" }],
    geometries: [pipe],
    notes: expect.stringMatching(/leaves out 1 feature.*leaves out bore.*EPSG:3395/),
  });
});

test.each(["PMTiles", "MBTiles"])(
  "%s is read back, also where a point lies in the margin of another tile",
  async (format) => {
    const desk = await Desk.with({ "wells.geojson": geojson([[point(0.0001, 50.01), { depth: 12.5 }]]) });
    expect((await desk.layerFrom(`convert wells to ${format}`)).rows).toMatchObject([{ depth: 12.5 }]);
  },
);
