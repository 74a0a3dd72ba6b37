import { expect, test } from "vitest";
import { ask } from "../../testing/ask.ts";
import { Desk } from "../../testing/desk.ts";
import { gridOf, rasterFile } from "../../testing/make-data.ts";

const desk = await Desk.with({
  ...(await rasterFile("dem.tif", {
    cells: [
      [1.5, 2.5, -9],
      [4.5, 11.5, -9],
    ],
    noData: -9,
  })),
  ...(await rasterFile("soils.tif", { cells: gridOf(4, 3, (column) => (column ? 7 : 2)), type: "Byte" })),
  ...(await rasterFile("scene.tif", { cells: [[[1, 2]], [[10, 30]]] })),
});

test("a surface has interpolated quartiles, without its empty cells", async () => {
  const { text, table } = await ask(desk, "statistics of the dem");
  expect(text).toBe(
    "The values of dem run from 1.5 to 11.5. The mean is 5 and the median 3.5, and the middle half lies between 2.25 and 6.25. It has 4 cells with data, and 2 without.",
  );
  expect(table!.rows).toEqual([[4, 2, 1.5, 2.25, 3.5, 6.25, 11.5, 5, expect.closeTo(Math.sqrt(61 / 4), 6)]]);
});

test.each([
  ["what is the highest elevation?", "The maximum of dem is 11.5."],
  ["what is the mean of band 2 of the scene?", "The mean of band 2 of scene is 20."],
  [
    "statistics of the soils",
    "There are 2 classes in the soils, commonest first: class 7 (9 cells) and class 2 (3 cells). It has 12 cells with data, and none without.",
  ],
])("%s", async (question, answer) => {
  expect((await ask(desk, question)).text).toBe(answer);
});
