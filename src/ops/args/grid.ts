import { type Box, centreOf, grown } from "../../engine/box.ts";
import { METRES_PER_DEGREE, utmZoneAt, WGS84 } from "../../engine/crs.ts";
import type { Data } from "../../engine/engine.ts";
import type { CellType } from "../../engine/raster-writer.ts";
import type { RasterSummary } from "../../workspace/dataset.ts";
import { type Arg, derived, optional } from "../define.ts";
import type { Result, Source } from "../scope.ts";
import { type DatasetArg, spatial } from "./dataset.ts";
import { type Distance, distance } from "./distance.ts";

/** About how many cells a new raster has along its longer side, when no size is given. */
export const CELLS_ALONG = 1000;
/** Data wider than this many degrees does not fit one UTM zone. */
const WIDEST_IN_UTM = 12;

/** Data that a new raster may be laid over, with the code of the raster's system where that is not the data's own. */
export interface Gridded<Live = Data> {
  data: Live;
  system?: string;
}

type GridSource = Source & { gridCrs?: Source["crs"] };

/** Degrees and Web Mercator give way to a system in which cells are square on the ground, if one fits. */
function systemFor({ kind, crs, bounds }: Source): string | undefined {
  if (kind === "raster" || !crs || !bounds) return undefined;
  if (!crs.geographic && !/(pseudo|web).?mercator/i.test(crs.name)) return undefined;
  const [west, south, east, north] = bounds;
  if (east - west <= WIDEST_IN_UTM) return utmZoneAt(...centreOf(bounds));
  if (south > 80 || north < -80) return utmZoneAt(0, 90 * Math.sign(south));
  return crs.geographic ? undefined : WGS84;
}

/** Settles the system when the plan is checked, so that the preview and the run cannot disagree. */
export function gridded<Live>(one: DatasetArg<Live>): Arg<string, GridSource, Gridded<Live>> {
  return {
    ...one,
    check(ref, scope) {
      const source = one.check(ref, scope);
      const id = systemFor(source);
      const name = scope.catalog.crs.find((known) => known.id === id)?.name ?? id!;
      const geographic = id === WGS84;
      return id ? { ...source, gridCrs: { id, name, geographic, unit: geographic ? METRES_PER_DEGREE : 1 } } : source;
    },
    open: (source, open) => ({ data: open(source) as Live, system: source.gridCrs?.id }),
  };
}

export const cellSize = optional(distance("How large should a cell be on the ground"));

export const gridOver = optional(gridded(spatial("Which raster's grid, or which layer's extent, should it cover")));

const CELLS = "(cells|pixels|resolution|cell size|pixel size|grid)";
export const CELL_PHRASE = `[,] ((at|with|using|in|on) [a] {cell} [${CELLS}]|{cell} ${CELLS}|[(at|with|using) [a]] (cells|pixels|cell|resolution|cell size|pixel size) [of] {cell})`;
const OVER_PHRASE =
  "[,] ((on|onto|using|with|matching|to match) the [same] (grid|cells) (of|as) {over}|(like|matching|to match|aligned (to|with)|covering|over|across) [the extent of] {over})";
/** The optional end of a request for a new raster. */
export const GRID_PHRASE = `[${CELL_PHRASE} [${OVER_PHRASE}]|${OVER_PHRASE} [${CELL_PHRASE}]]`;

interface GridArgs {
  input: GridSource;
  cell?: Distance;
  over?: GridSource;
}

/** The end of a step's sentence. */
export function sayGrid({ input, cell, over }: GridArgs): string {
  if (over?.kind === "raster" && !cell) return `on the grid of ${over.label}`;
  const cells = cell ? `cells of ${cell.label}` : "cells sized to suit its extent";
  const crs = (over ?? input).gridCrs;
  return `with ${cells}${over ? `, over the extent of ${over.label}` : ""}${crs ? `, in ${crs.name}` : ""}`;
}

/** The raster that a step will make. Its size is an estimate, since the extent is measured only when it runs. */
export function gridResult(
  { input, cell, over }: GridArgs,
  suffix: string,
  band: { type: CellType; content: RasterSummary["content"] },
  marginMetres = 0,
): Result {
  const base = over ?? input;
  const crs = base.gridCrs ?? base.crs;
  const reach = marginMetres / METRES_PER_DEGREE;
  const bounds = base.bounds && grown(base.bounds, 4 * reach, reach);
  const box: Box = base.bounds ?? [0, 0, 0, 0];
  const squeeze = Math.cos((centreOf(box)[1] * Math.PI) / 180);
  const sides = [(box[2] - box[0]) * squeeze, box[3] - box[1]].map((side) => (side + 2 * reach) * METRES_PER_DEGREE);
  const metres = cell?.metres ?? (Math.max(...sides) / CELLS_ALONG || 1);
  const [width = 1, height = 1] = sides.map((side) => Math.max(1, Math.ceil(side / metres)));
  const size = metres / (crs?.unit ?? 1);
  const grid = (!cell && base.raster) || { width, height, cell: [size, size] as [number, number] };
  const raster = { ...grid, bands: [{ type: band.type }], content: band.content };
  return derived(input, suffix, { kind: "raster", geometry: undefined, fields: [], crs, bounds, raster });
}
