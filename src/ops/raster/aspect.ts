import { counted } from "../../engine/wording.ts";
import { surface } from "../args/surface.ts";
import { defineOp } from "../define.ts";
import { MEASURED, oneBand } from "../shared/cells.ts";
import { AS_MAP, DEGREES, DERIVE, FROM, fromGradient } from "../shared/terrain.ts";

const ASPECT = `[a|an|the] (aspect|slope (aspect|direction|orientation)|exposition) ${AS_MAP}`;
const GROUND = "the (ground|land|terrain|slopes|hillsides)";

export default defineOp({
  name: "aspect",
  summary: "A raster of the compass direction that the ground faces, from an elevation raster.",
  args: { input: surface("Which elevation raster should the aspect come from") },
  phrases: [
    `${DERIVE} ${ASPECT} [${FROM} {input}] [in degrees [from [true] north]]`,
    `(which|what) (way|direction) (do|does) (${GROUND} [(in|on|of) {input}]|{input}) face [(in|on) {input}]`,
    `(work out|show|show me|map) (which|what) (way|direction) ${GROUND} (face|faces|is facing|are facing) [(in|on|from) {input}]`,
  ],
  nouns: [`${ASPECT} ${FROM} {input}`],
  examples: {
    "derive the aspect from heights.tif": { input: "heights.tif" },
    "which way do the slopes in heights.tif face": { input: "heights.tif" },
  },
  say: ({ input }) => `Work out which way ${input.label} faces, in degrees clockwise from true north`,
  result: ({ input }) => oneBand(input, "aspect", MEASURED),
  async run({ input }, engine) {
    let flat = 0;
    const data = await fromGradient(engine, input.raster, 1, MEASURED, (east, north) => {
      // Rounded as it will be stored, so that north is 0 and never 360.
      if (east !== 0 || north !== 0) return Math.fround(180 + DEGREES * Math.atan2(east, north)) % 360;
      flat++;
      return NaN;
    });
    if (flat > 0) engine.report.note(`Left empty ${counted(flat, "level cell")}: level ground faces no way.`);
    engine.report.note("Aspect goes round from 359 to 0, so a plain average of it has no meaning.");
    return { data: data.holdingBearings() };
  },
});
