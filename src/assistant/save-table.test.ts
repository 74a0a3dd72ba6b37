import { expect, test } from "vitest";
import { writeTable } from "../plan/write-table.ts";
import { Desk } from "../testing/desk.ts";
import { metric, point } from "../testing/make-data.ts";
import { isMeantByThem, saveTable } from "./save-table.ts";

const table = {
  name: "by/owner",
  columns: [
    { name: "owner", type: "text" },
    { name: "length", type: "real", unit: "km" },
  ],
  rows: [
    ["=1+1", 1234.56789012],
    [null, -2],
  ],
  total: 2,
};

async function answered() {
  const desk = await Desk.with({ "wells.geojson": metric(point(0, 0)), "BY_OWNER.csv": "a,b\n1,2\n" });
  const { card } = await desk.run("how many wells are there?");
  const services = {
    workspace: desk.workspace,
    backup: async (file) => file,
    write: (...what) => writeTable(desk.engine, ...what),
  };
  return { desk, card, save: (what, format) => saveTable(services, card, what, format) };
}

test("a table is saved under a free name, with its units and every digit, and can be undone", async () => {
  const { desk, card, save } = await answered();
  await save(table, "csv");
  await save(table, "csv");
  await save(table, "xlsx");
  expect(card.state.outputs.map(({ path }) => path)).toEqual([
    "by_owner_answer.csv",
    "by_owner_answer_2.csv",
    "by_owner_answer.xlsx",
  ]);
  expect(await desk.text("by_owner_answer.csv")).toMatch(/owner,length \(km\)\r\n"'=1\+1",1234.56789012\r\n,-2\r\n$/);
  expect((await desk.layer("by_owner_answer.xlsx")).rows.map(Object.values)).toEqual(table.rows);
  await desk.conversation.submit("undo");
  expect(desk.paths).toEqual(["BY_OWNER.csv", "wells.geojson"]);
});

test("a table that was cut short says so in its file's name", async () => {
  const { card, save } = await answered();
  await save({ ...table, total: 1204 }, "csv");
  expect(card.state.outputs[0].path).toBe("by_owner_2_of_1204.csv");
  expect(card.state.notes).toContain("The file has 2 of the 1,204 rows.");
});

test.each([
  ["which wells have a depth over 9?", 60],
  ["which wells have a depth over 9? select them", 60],
  ["list the rows of the wells", 70],
  [[{ op: "query", input: "wells.geojson", where: { field: "depth", is: ">", value: 4 } }], 65],
  [[{ op: "query", input: "wells.geojson", by: "depth", limit: 55 }], 55],
  [[{ op: "query", input: "wells.geojson", limit: 5 }], undefined],
  [
    [
      { op: "query", input: "wells.geojson" },
      { op: "zoom", input: "gates.geojson" },
    ],
    undefined,
  ],
])("saving all rows after %j is offered only if it saves as many as were told", async (request, count) => {
  const wells = Array.from({ length: 70 }, (_, depth) => [point(depth, 0), { depth }]);
  const desk = await Desk.with({ "wells.geojson": metric(...wells), "gates.geojson": metric(point(0, 0)) });
  const { card } = await desk.run(request);
  const told = card.state.answers.find((answer) => answer.table).table;
  expect(isMeantByThem(card, told) ? told.total : undefined).toBe(count);
  if (count) expect((await desk.layerFrom("save them as XLSX")).rows).toHaveLength(count);
});

test("a folder that cannot be written to leaves the answer, with the reason", async () => {
  const { desk, card, save } = await answered();
  desk.folder.write = () => Promise.reject(new Error("The disk is full."));
  await save(table, "csv");
  expect(card.state).toMatchObject({ status: "done", outputs: [], error: expect.stringContaining("disk is full") });
});
