import { layer } from "../args/dataset.ts";
import { distance } from "../args/distance.ts";
import { defineOp, derived } from "../define.ts";
import { Problem } from "../scope.ts";
import { AROUND, boundsWithin, BUFFER_OPTIONS, bufferedHow, bufferLayer, DISSOLVED } from "../shared/buffers.ts";
import { checkGrid } from "../shared/grid-measures.ts";
import { ON_GRID } from "../shared/shape-phrases.ts";

const NOUN = `[a|an|the] [(dissolved|merged) {dissolve=true}] {distance} [wide] (buffer|buffers|zone|zones|corridor|strip|radius|circle|circles|setback) [zone|zones|area] ${AROUND} {input}`;

export default defineOp({
  name: "buffer",
  summary: "The area within a straight-line ground distance of each feature. A negative distance shrinks polygons.",
  args: {
    input: layer("Which layer should be buffered"),
    distance: distance("How far should the buffer reach", { signed: true }),
    ...BUFFER_OPTIONS,
  },
  phrases: [
    `buffer [around] {input} [(by|with|at|to) [a (distance|radius|buffer) of] {distance} [[on] (each|either) side]] ${ON_GRID} ${DISSOLVED}`,
    "buffer {input} {distance}",
    "(grow|expand|widen) {input} by {distance}",
    `buffer [[by] {distance} [${AROUND} {input}]]`,
    `(make|create|draw|put|add|build|generate|give me) [a|an] (buffer|buffers) [of {distance}] ${AROUND} {input} [(of|by|at) {distance}]`,
    `[make|create|draw|put|add|build|generate|give me] ${NOUN} ${ON_GRID}`,
  ],
  nouns: [
    NOUN,
    `[a|the] (buffer|buffers) of {distance} ${AROUND} {input}`,
    "{input} buffered by {distance}",
    "(everything|anything|the area|the land|land) within {distance} of {input}",
  ],
  examples: {
    "buffer the boreholes by 200 m": { input: "boreholes.gpkg", distance: "200 m" },
    "draw a dissolved half mile buffer around the canals": { input: "canals.gpkg", distance: "0.5 mi", dissolve: true },
  },
  say: ({ input, distance, dissolve, grid }) =>
    `Buffer ${input.label} by ${distance.label} ${bufferedHow(grid, dissolve)}`,
  result({ input, distance, dissolve, grid }, scope) {
    if (distance.metres < 0 && input.geometry !== "polygon")
      throw new Problem("Only polygons can be shrunk by a negative distance.");
    if (grid) checkGrid(input, scope);
    const bounds = boundsWithin(input, distance.metres);
    return derived(input, `buffer_${distance.tag}`, { geometry: "polygon", bounds, ...(dissolve && { fields: [] }) });
  },
  run: (args, engine) => ({ data: bufferLayer(engine, args, () => args.distance.metres) }),
});
