import { expect, test } from "vitest";
import { Desk } from "../../testing/desk.ts";
import { formatFiles } from "../../testing/format-files.ts";
import { geojson, line, point, vectorFile } from "../../testing/make-data.ts";

const read = async (text) =>
  (await Desk.with({ "t.csv": text })).layerFrom([{ op: "convert", input: "t.csv", format: "gpkg" }]);

const CLEAN = "well,code,depth,dug\nCafé,007,1200.5,1987-06-25\nMill,120,-3.25,2001-02-03\n";
const ROWS = [
  { well: "Café", code: "007", depth: 1200.5, dug: "1987-06-25" },
  { well: "Mill", code: "120", depth: -3.25, dug: "2001-02-03" },
];

test.each([
  ["nothing odd", CLEAN],
  ["a byte-order mark and Windows line ends", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["old Mac line ends", CLEAN.replaceAll("\n", "\r")],
  ["tabs", CLEAN.replaceAll(",", "\t")],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN.replaceAll(",", "\t")}`, "utf16le")],
  ["lines about it", `Made by,the county\nOn,Monday\nAt,noon\nFor,all\n\n${CLEAN}`],
  ["German habits", "well;code;depth;dug\nCafé;007;1.200,5;25.06.1987\nMill;120;-3,25;03.02.2001"],
  ["American habits", 'well,code,depth,dug\nCafé,="007","1,200.50",6/25/1987\nMill,120,(3.25),2/3/2001'],
  ["a line that names the separator", `sep=;\n${CLEAN.replaceAll(",", ";")}`],
  ["spaces", CLEAN.replaceAll(",", " , ")],
  ["empty rows and columns", CLEAN.replaceAll("\n", ",,\n,,,,,\n\n")],
  ["wide digits and a closing minus", CLEAN.replace("1200.5", "１２００．５").replace("-3.25", "3.25-")],
  ["the header twice", CLEAN.replace("Mill", "well,code,depth,dug\nMill")],
  ["a title", `Wells of the county,,,\n\n${CLEAN}`, /Took row 3 of t for its column names/],
  ["units", CLEAN.replace("\n", "\n,-,(m),\n"), /row 2 of t, which gives units/],
  ["totals and notes", `${CLEAN}Total,,1197.25,\n\nSource: the county\n`, /Left out 2 rows of totals or notes/],
])("a table with %s reads like a clean one", async (_, text, note?) => {
  const { rows, notes } = await read(text);
  expect(rows).toEqual(ROWS);
  if (note) expect(notes).toMatch(note);
});

test.each([
  ["a;b\nx;1.234\n", "1.234", /decimal mark or a thousands mark/],
  ["a,b\nx,01/02/2024\n", "01/02/2024", /day or the month first/],
  ["a,b\nx,<5\nx,1\nx,2\nx,3\nx,4\n", "<5", /"<5" is not a number/],
  ["a,b\nx,about 5\nx,1\nx,2\n", "about 5", /"about 5" is not a number/],
])("what is in doubt in %j stays text, and the result says why", async (text, value, note) => {
  const { rows, notes } = await read(text);
  expect(rows[0].b).toBe(value);
  expect(notes).toMatch(note);
});

test.each([
  ["", /empty/],
  ["1,2\n3,4\n", /Add a row of names/],
  ["town,code,people,\n,,2010,2020\nAsh,A,5,6\nElm,E,7,8\n", /Rows 1 and 2 both seem to hold column names/],
  ["a,b\n1,2\n1,2\n1,2\nx,y,z\n", /Row 5 has more cells/],
  ["name\nAsh\nOak, old\nElm\n", /Row 3 has more cells/],
  ['a,b\n1,"x\n2,y\n', /quote opened in row 2/],
  ["a,b,c\n1,2,3\n4,5", /may be cut off/],
])("%j is refused with its fault", async (text, reason) => {
  expect((await Desk.with({ "t.csv": text })).workspace.state.unreadable[0]?.reason).toMatch(reason);
});

test("text that is not UTF-8 is asked about once", async () => {
  const desk = await Desk.with({ "wells.csv": Buffer.from(CLEAN, "latin1") });
  await desk.try("convert wells to GeoPackage");
  expect(desk.said).toMatch(/encoding/);
  expect((await desk.layerFrom("Windows-1252")).rows).toEqual(ROWS);
  expect((await desk.layerFrom("convert wells.csv to Excel")).rows).toEqual(ROWS);
});

test("columns of coordinates make points, and a row without them stays", async () => {
  expect(await read("id; LATITUDE ;Longitude\n1;50,5;9,25\n2;;\n")).toMatchObject({
    crs: "EPSG:4326",
    geometries: [point(9.25, 50.5), null],
    notes: expect.stringMatching(/1 row with no coordinates/),
  });
});

test("a column of well-known text makes shapes", async () => {
  expect(await read('id,shape\n1,"SRID=32631;LINESTRING (0 1, 2 3)"\n')).toMatchObject({
    crs: "EPSG:32631",
    geometries: [line([0, 1], [2, 3])],
  });
});

test("a workbook's sheet is read as it is shown, and a formula without a result is an error", async () => {
  const desk = await Desk.with(formatFiles("wells.xlsx"));
  expect((await desk.layer("wells.xlsx:Wells")).rows).toEqual([
    { Code: "00007", Depth: 12.5, Dug: "1987-06-05", Seen: "2024-01-31T14:30:00", Dry: 1 },
    { Code: "00120", Depth: 1.234, Dug: "2001-02-03", Seen: "2024-02-01T00:00:00", Dry: 0 },
  ]);
  expect(desk.workspace.state.unreadable).toMatchObject([
    { id: "wells.xlsx:Sums", reason: expect.stringMatching(/B2/) },
  ]);
});

test.each(["wells.xlsx", "wells.ods"])("%s keeps codes, numbers and dates", async (name) => {
  const desk = await Desk.with(await vectorFile(name, geojson(ROWS.map((row) => [null, row]))));
  expect((await desk.layer(name)).rows).toEqual(ROWS);
});
