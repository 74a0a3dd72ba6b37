import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { line, metric, rectangle } from "../../testing/make-data.ts";

const files = {
  "trees.csv":
    "name,kind,street,height,planted\nA,oak,x,2,2001-05-01\nB,oak,x,4,1999-01-02\nC,oak,y,9,\nD,Oak,y,,\nE,,y,9,",
  "lanes.geojson": metric(
    [line([0, 0], [3000, 4000]), { use: "a" }],
    [line([0, 0], [500, 0]), { use: "b" }],
    [null, { use: "b" }],
  ),
  "yards.geojson": metric([rectangle(0, 0, 200, 100), { area: 1 }], [rectangle(100, 0, 200, 100), { area: 2 }]),
};

async function answer(request) {
  const desk = await Desk.with(files);
  const { notes } = await desk.run(request);
  return `${desk.said} ${notes}`;
}

test("several statistics for each group", async () => {
  const desk = await Desk.with(files);
  const { rows, notes } = await desk.layerFrom(
    "summarize trees by kind with count, mean and median height and earliest planted",
  );
  expect(rows).toEqual([
    { kind: "Oak", count: 1, mean_height: null, median_height: null, min_planted: null },
    { kind: "oak", count: 3, mean_height: 5, median_height: 4, min_planted: "1999-01-02" },
    { kind: null, count: 1, mean_height: 9, median_height: 9, min_planted: null },
  ]);
  expect(notes).toMatch(/no kind form a group.*"Oak" and "oak".*Left 1 row with no height/);
});

test("groups by two fields, and a later step names the result loosely", async () => {
  const desk = await Desk.with(files);
  const { rows } = await desk.layerFrom(
    "sum the height of trees by street and kind, then keep the rows where the total height is under 7",
  );
  expect(rows).toEqual([{ street: "x", kind: "oak", sum_height: 6 }]);
});

test.each([
  ["how many trees per street?", "The number of trees by street: y (3) and x (2)."],
  ["total length of lanes by use in km", "by use: a (5 km) and b (0.5 km)."],
  ["how many trees are there?", "There are 5 trees."],
  ["how many oak trees are there?", "There are 4 trees"],
  ["count the trees where height is over 3", "There are 3 trees"],
  ["what is the average height of the trees?", "The mean height of the trees is 6. Left 1 row with no height"],
  ["min and max height in trees", "is 2. The maximum height of the trees is 9."],
  ["what is the total length of the lanes?", "is 5,500 m (5.5 km). Left 1 row with no ground length"],
  ["how long are the lanes on average, in km?", "is 2.75 km."],
  ["how many hectares do the yards cover?", "is 3 ha. Some of them overlap. Counted once, they cover 2 ha."],
  ["sum of the area field of yards", "The total of the field area in the yards is 3."],
  [
    "unique values of kind in trees",
    "kind has 2 different values in the trees: oak (3), Oak (1). It is empty in 1 row.",
  ],
  ["which tree has the lowest height?", "A has the lowest height, at 2. Left out 1 row with no height."],
  [
    "top 1 trees by height",
    "C and E tie for the highest height, at 9. Left out 1 row with no height. Left out 1 later row with the same height",
  ],
  ["which lane is the longest?", "The longest of the 3 lanes is a, at 5 km."],
])("%s", async (request, wanted) => expect(await answer(request)).toContain(wanted));

test("a unit that does not suit the figure is refused", async () => {
  const desk = await Desk.with(files);
  await desk.try([{ op: "total", input: "trees.csv", statistics: [{ stat: "sum", field: "height" }], unit: "ft" }]);
  expect(desk.said).toMatch(/Only a ground length/);
});
