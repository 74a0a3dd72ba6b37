import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { geojson, point } from "../../testing/make-data.ts";

const TEXTS = [
  "=1+1",
  "+A1",
  "-A1",
  "@SUM(A1)",
  " =1+1",
  "\t=1+1",
  "a;=1+1",
  'a;"=1+1',
  "a\n=1+1",
  "-1+1",
  "a;-1+A1",
  "of:=1+1",
];
const notes = geojson(TEXTS.map((text) => [point(1, 2), { "=name": text, change: -5 }]));

test("no cell of a CSV file is a formula, whichever separator a spreadsheet expects", async () => {
  const desk = await Desk.with({ "notes.geojson": notes });
  const result = await desk.run("convert notes to CSV");
  const text = await desk.text(result.path);
  const cells = [...Papa.parse(text).data.flat(), ...text.split(/[;\t\r\n]/).map((cell) => cell.replace(/^"+/, ""))];
  expect(cells.filter((cell) => /^\s*[=+@-]/.test(cell) && cell !== "-5")).toEqual([]);
  expect(result.notes).toMatch(/Put ' before 12 cells/);
});

test("a workbook holds such text as it is, and no formula", async () => {
  const desk = await Desk.with({ "notes.geojson": notes });
  const { path } = await desk.run("convert notes to Excel");
  const parts = unzipSync(new Uint8Array(await desk.folder.files.get(path).arrayBuffer()));
  expect(strFromU8(parts["xl/worksheets/sheet1.xml"])).not.toMatch(/<f[ >]/);
  expect((await desk.layer(path)).rows.map((row) => row["=name"])).toEqual(TEXTS.map((text) => text.trim()));
});
