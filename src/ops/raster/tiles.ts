import { MOST } from "../../engine/limits.ts";
import { figure } from "../../engine/wording.ts";
import { HIGHEST_ZOOM, tileCount } from "../../workspace/write/tile-range.ts";
import { raster } from "../args/dataset.ts";
import { number } from "../args/simple.ts";
import { defineOp, derived, optional } from "../define.ts";
import { Problem } from "../scope.ts";

const IN_WORDS = "[map|web|web map|offline|raster] tiles|tileset|tile pyramid";
const TILES = `[a|an] (mbtiles|${IN_WORDS}) [file]`;
const OF = "[(of|from|for|out of) {input}]";
const ZOOM =
  "[,] [(up|down) to|to|with [a]|at|through|until|for] [max|maximum] (zoom|z|level) [level|levels] [of|up to|0 to] {zoom}";

export default defineOp({
  name: "tiles",
  summary: "Draws a raster as MBTiles map tiles, from zoom 0 up to a given zoom or to its own resolution.",
  args: {
    input: raster("Which raster should be tiled"),
    zoom: optional(number("The highest zoom level", { min: 0, max: HIGHEST_ZOOM, whole: true })),
  },
  phrases: [
    // "Make MBTiles of this", with no zoom, is a conversion like any other, and must not be offered twice.
    `(make|create) ([a|an] (${IN_WORDS}) [file] ${OF}|${TILES} (for {input}|${OF} ${ZOOM}))`,
    `(build|generate|render) ${TILES} ${OF} [${ZOOM}]`,
    `(convert|export|save|turn|make) [{input}] (to|as|into) ${TILES} ${ZOOM}`,
    "(convert|export|save|turn|make) [{input}] (to|as|into) [map|web|web map|offline] tiles",
    `tile [{input}] [(to|as|into) ${TILES}] [${ZOOM}]`,
  ],
  examples: { "make map tiles from scene.tif up to zoom 13": { input: "scene.tif", zoom: 13 } },
  say: ({ input, zoom }) =>
    `Draw ${input.label} as MBTiles, up to ${zoom === undefined ? "its own resolution" : `zoom ${zoom}`}`,
  result({ input, zoom }) {
    const count = input.bounds && zoom !== undefined ? tileCount(input.bounds, zoom) : 0;
    if (count > MOST.tilesMade) {
      throw new Problem(
        `Zoom ${zoom} needs ${figure(count)} tiles, and the limit is ${figure(MOST.tilesMade)}. Ask for a lower zoom.`,
      );
    }
    return derived(input, "", { saveAs: { format: "mbtiles", zoom } });
  },
  // The format's writer does the drawing.
  run: ({ input }) => ({ data: input }),
});
