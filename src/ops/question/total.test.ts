import { expect, test } from "vitest";
import { ask } from "../../testing/ask.ts";
import { Desk } from "../../testing/desk.ts";
import { line, metric, rectangle, vectorFile } from "../../testing/make-data.ts";
import { files } from "../../testing/valley.ts";

const desk = await Desk.with(await files());

test.each([
  ["how many survey sites are there?", "There are 5 survey sites."],
  ["how many survey sites are within 200 m of a stream?", "There is 1 survey site within 200 m of streams."],
  ["what is the mean elev_m of the survey sites?", "The mean elev_m of the survey sites is 2,200 m."],
  ["what is the total length of the roads?", "The total length of the roads is 3,500 m (3.5 km)."],
  ["how many hectares do the wards cover?", "The total area of the wards is 300 ha."],
])("%s", async (question, answer) => {
  expect((await ask(desk, question)).text).toBe(answer);
});

// High Street has 1 km in the park, and Mill Lane 300 of its 500 m.
test.each([
  ["how many km of road are in the park?", "the roads inside park is 1.3 km."],
  ["what is the total length of the roads in the park?", "the roads inside park is 1,300 m (1.3 km)."],
  ["how long are the roads in the park?", "the roads inside park is 1,300 m (1.3 km)."],
  ["how much road is outside the park?", "the roads outside park is 2,200 m (2.2 km)."],
  ["how many km of road are within 100 m of the streams?", "the roads within 100 m of streams is 0.2 km."],
  ["how long are the roads within 100 m of the streams?", "the roads within 100 m of streams is 200 m."],
  ["how many hectares of the wards are in the park?", "the wards inside park is 100 ha."],
  ["what is the total length of the roads in the park by name?", "High Street (1,000 m) and Mill Lane (300 m)."],
  ["how many km of road in the park by name?", "High Street (1 km) and Mill Lane (0.3 km)."],
])("only the parts are measured: %s", async (question, answer) => {
  const { text } = await ask(desk, question);
  expect(text.slice(-answer.length)).toBe(answer);
});

test.each([
  ["what is the length of the roads that cross the park?", "3,500 m"],
  ["what is the total length of the roads that cross the park by name?", "High Street (3,000 m)"],
])("a sum of uncut features says so: %s", async (question, figure) => {
  const { text } = await ask(desk, question);
  expect(text).toContain(figure);
  expect(text).toContain("none was cut at the edge");
});

test.each([
  [
    "how many survey sites are there by owner?",
    "The number of survey sites by owner: city (3), farm (1) and trust (1).",
    3,
  ],
  [
    "what is the total area of the wards per name, in hectares?",
    "The total area of wards by name: East (200 ha) and West (100 ha).",
    200,
  ],
  [
    "what is the total length of the roads by name in km?",
    "The total length of roads by name: High Street (3 km) and Mill Lane (0.5 km).",
    3,
  ],
  [
    "How many kilometres of road lie in each ward?",
    "The total length of roads for each of the 2 wards: East (2.5 km) and West (1 km).",
    2.5,
  ],
])("a table and a chart: %s", async (question, answer, first) => {
  const { text, table } = await ask(desk, question);
  expect(text).toBe(answer);
  expect(table!.chart).toEqual({ label: 0, figure: 1 });
  expect(table!.rows[0]![1]).toBeCloseTo(first, 4);
});

test("a file that a layer is read from is no place", async () => {
  const roads = metric(line([0, 0], [700, 0]), line([0, 50], [300, 50]));
  const zipped = async (name: string, json: string) => ({
    [`${name}.zip`]: Object.values(await vectorFile(`${name}.shp.zip`, json))[0]!,
  });
  const own = await Desk.with({
    ...(await zipped("roads", roads)),
    ...(await zipped("plots", metric(rectangle(0, 0, 100, 100)))),
  });
  expect((await ask(own, "how many roads are in roads.zip?")).text).toBe("There are 2 roads.");
  expect((await ask(own, "how long are the roads in roads.zip?")).text).toMatch(
    /^The total length of the roads is 1,000 m/,
  );
  expect((await ask(own, "how many km of roads in roads.zip")).text).toBe("The total length of the roads is 1 km.");
  expect((await ask(own, "what is the total area of the plots in plots.zip in ha?")).text).toBe(
    "The total area of the plots is 1 ha.",
  );
});
