import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { gridOf, rasterFile } from "../../testing/make-data.ts";

const cone = () => rasterFile("cone.tif", { cells: gridOf(41, 41, (x, y) => 205 - 10 * Math.hypot(x - 20, y - 20)) });

test("a cone gives closed circles of the right length", async () => {
  const { rows, geometries, lengths } = await (await Desk.with(await cone())).layerFrom("50 m contours from cone.tif");
  for (const level of [50, 100, 150]) {
    const [at, ...more] = rows.flatMap((row, index) => (row.level === level ? index : []));
    expect(more).toEqual([]);
    expect(geometries[at].coordinates.at(-1)).toEqual(geometries[at].coordinates[0]);
    expect(lengths[at] / (2 * Math.PI * (205 - level))).toBeCloseTo(1, 2);
  }
});

test("an interval in feet is laid on heights in metres, and lines reach the border", async () => {
  const desk = await Desk.with(await rasterFile("ramp.tif", { cells: gridOf(5, 3, (x) => 10 * x + 5.5) }));
  const { rows, geometries, lengths, notes } = await desk.layerFrom("contour ramp.tif every 100 ft");
  expect(rows).toEqual([{ level: 100 }]);
  expect(geometries[0].coordinates[0][0]).toBeCloseTo(30.48 - 0.5, 6);
  expect(lengths[0]).toBeCloseTo(30, 3);
  expect(notes).toMatch(/level is in ft/);
});

test("lines run up to the rim of the data, in one piece", async () => {
  const cells = gridOf(4, 5, (x, y) => (y === 0 || y === 4 ? -1 : 10 * x + 5.5));
  const desk = await Desk.with(await rasterFile("ramp.tif", { cells, noData: -1 }));
  const { rows, lengths } = await desk.layerFrom("contour ramp.tif every 8 m");
  expect(rows.map(({ level }) => level).toSorted((a, b) => a - b)).toEqual([8, 16, 24, 32]);
  for (const length of lengths) expect(length).toBeCloseTo(30, 3);
});

test("no lines, or too many, are explained", async () => {
  const desk = await Desk.with({
    ...(await cone()),
    ...(await rasterFile("lake.tif", { cells: gridOf(2, 2, () => 3.5) })),
  });
  expect((await desk.run("contours of lake.tif")).notes).toMatch(/is 3.5 everywhere/);
  await desk.try("contour cone.tif every 1 mm");
  expect(desk.said).toMatch(/Use at least 100 mm/);
});
