import type { Geometry, Position } from "geojson";
import Papa from "papaparse";
import type { Files } from "../testing/desk.ts";
import { geojson, gridOf, line, point, polygon, rasterFile, rectangle, vectorFile } from "../testing/make-data.ts";
import type { FieldSpec, FileSpec, FolderSpec } from "./folders.ts";

/** The ground is a square of this side in metres, north-east of 9° E, 50° N. */
const SIDE = 4000;
const [WEST, SOUTH] = [500_000, 5_538_631];
const CELLS = 80;
/** A folder's polygons tile the ground if they are this few, and dot it otherwise. */
const MOST_TILES = 30;

/** Where the north-west corner of a raster that covers the ground lies in each system, and the size of its cells. */
const GRIDS = {
  "EPSG:25832": { west: WEST, north: SOUTH + SIDE, cell: SIDE / CELLS },
  "EPSG:4326": { west: 9, north: 50.046, cell: 0.0007 },
  "EPSG:3857": { west: 1_001_860, north: 6_452_560, cell: 80 },
  "EPSG:3035": { west: 4_249_000, north: 2_992_400, cell: 60 },
};

const SYLLABLES = ["al", "ber", "cor", "dun", "el", "fen", "gar", "hol", "is", "kel", "lor", "mar", "nor"];

type Random = (min?: number, max?: number) => number;
type Rows = Extract<FileSpec, { count: number }>;

function seeded(text: string): Random {
  let state = Array.from(text).reduce((hash, letter) => (hash * 131 + letter.charCodeAt(0)) % 2_147_483_646, 7) + 1;
  return (min = 0, max = 1) => min + ((state = (state * 48_271) % 2_147_483_647) / 2_147_483_647) * (max - min);
}

const at = (x: number, y: number): Position => [Math.round(WEST + x * SIDE), Math.round(SOUTH + y * SIDE)];

function tile(index: number, count: number, bend: number): Geometry {
  const rows = Math.round(Math.sqrt(count));
  const row = Math.floor((index * rows) / count);
  const [first, next] = [row, row + 1].map((n) => Math.ceil((n * count) / rows)) as [number, number];
  // The bend keeps the borders of two layers from coinciding.
  const corner = (step: number) => at(((index - first + step) / (next - first)) ** bend, ((row + step) / rows) ** bend);
  return rectangle(...([...corner(0), ...corner(1)] as [number, number, number, number]));
}

function shape({ kind, count }: Rows, index: number, bend: number, random: Random): Geometry {
  const [x, y] = [random(0.1, 0.9), random(0.1, 0.9)];
  const near = (reach: number) => at(x + random(-reach, reach), y + random(-reach, reach));
  if (kind === "point") return point(...near(0.09));
  if (kind === "line") return line(near(0.1), at(x, y), near(0.1));
  if (count === 1) return polygon(at(x / 4, 0.2), at(0.7, y / 4), at(0.8, 0.7), at(0.3, 0.6 + y / 4));
  if (count <= MOST_TILES) return tile(index, count, bend);
  const [width, height] = [random(0.01, 0.06), random(0.01, 0.06)];
  return polygon(at(x, y), at(x + width, y), at(x + width, y + height), at(x, y + height));
}

function value(field: FieldSpec, index: number, random: Random): unknown {
  if (Array.isArray(field)) return field[index % field.length];
  if (field === "key") return `K${index + 1}`;
  if (field === "longitude") return Number(random(9.002, 9.054).toFixed(5));
  if (field === "latitude") return Number(random(50.002, 50.034).toFixed(5));
  if (field === "name") {
    const digits = Array.from((index + SYLLABLES.length).toString(SYLLABLES.length));
    const name = digits.map((digit) => SYLLABLES[Number.parseInt(digit, SYLLABLES.length)]).join("");
    return `${name[0]!.toUpperCase()}${name.slice(1)}by`;
  }
  if ("from" in field) return new Date(random(Date.parse(field.from), Date.parse(field.to))).toISOString().slice(0, 10);
  return field.whole ? Math.floor(random(field.min, field.max + 1)) : Number(random(field.min, field.max).toFixed(2));
}

async function rowsFile(name: string, spec: Rows, random: Random): Promise<Files> {
  const rows = Array.from({ length: spec.count }, (_, index) =>
    Object.fromEntries(Object.entries(spec.fields).map(([key, field]) => [key, value(field, index, random)])),
  );
  if (spec.kind === "table") return { [name]: Papa.unparse(rows) };
  const bend = random(0.8, 1.2);
  const json = geojson(
    rows.map((row, index) => [shape(spec, index, bend, random), row]),
    25832,
  );
  return vectorFile(name, json, ["-t_srs", spec.crs ?? "EPSG:25832", "-nln", name.replace(/\.\w+$/, "")]);
}

/** Rolling hills, from 0 to 1. */
function waves(random: Random, scaled: (height: number) => number): number[][] {
  const [a, b, c, d] = [random(5, 14), random(5, 14), random(0, 6), random(0, 6)];
  return gridOf(CELLS, CELLS, (x, y) => scaled((Math.sin(x / a + c) + Math.sin(y / b + d) + 2) / 4));
}

function cellsOf(spec: Exclude<FileSpec, Rows>, random: Random) {
  if (spec.kind === "surface") return { cells: waves(random, (height) => spec.min + height * (spec.max - spec.min)) };
  if (spec.kind === "classes") {
    const cells = waves(random, (height) => Math.min(spec.classes, 1 + Math.floor(height * spec.classes)));
    return { cells, type: "Byte" };
  }
  const cells = spec.bands.map(() => waves(random, (height) => Math.round(200 + height * 4000)));
  return { cells, type: "UInt16", bandNames: spec.bands };
}

/** Real files for a folder's description. The same description always gives the same data. */
export async function generate(folder: FolderSpec): Promise<Files> {
  const files: Files = {};
  for (const [name, spec] of Object.entries(folder)) {
    const random = seeded(name);
    const crs = spec.crs ?? "EPSG:25832";
    const made =
      "count" in spec
        ? rowsFile(name, spec, random)
        : rasterFile(name, { ...cellsOf(spec, random), ...GRIDS[crs], epsg: Number(crs.slice("EPSG:".length)) });
    Object.assign(files, await made);
  }
  return files;
}
