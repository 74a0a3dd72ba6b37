import { expect, test } from "vitest";
import { writeTable } from "../plan/write-table.ts";
import { Desk } from "../testing/desk.ts";
import { metric, point } from "../testing/make-data.ts";
import { saveTable } from "./save-table.ts";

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
  await save(table, "xlsx");
  expect(card.state.outputs.map(({ path }) => path)).toEqual(["by_owner_2.csv", "by_owner.xlsx"]);
  expect(await desk.text("by_owner_2.csv")).toMatch(/owner,length \(km\)\r\n"'=1\+1",1234.56789012\r\n,-2\r\n$/);
  expect((await desk.layer("by_owner.xlsx")).rows.map(Object.values)).toEqual(table.rows);
  await desk.conversation.submit("undo");
  expect(desk.paths).toEqual(["BY_OWNER.csv", "wells.geojson"]);
});

test("a table that was cut short says so in its file's name", async () => {
  const { card, save } = await answered();
  await save({ ...table, total: 1204 }, "csv");
  expect(card.state.outputs[0].path).toBe("by_owner_2_of_1204.csv");
  expect(card.state.notes).toContain("The file has 2 of the 1,204 rows.");
});

test("a folder that cannot be written to leaves the answer, with the reason", async () => {
  const { desk, card, save } = await answered();
  desk.folder.write = () => Promise.reject(new Error("The disk is full."));
  await save(table, "csv");
  expect(card.state).toMatchObject({ status: "done", outputs: [], error: expect.stringContaining("disk is full") });
});
