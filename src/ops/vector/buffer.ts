import { grown } from "../../engine/box.ts";
import { METRES_PER_DEGREE } from "../../engine/crs.ts";
import type { Shape } from "../../engine/shape.ts";
import { counted } from "../../engine/wording.ts";
import { layer } from "../args/dataset.ts";
import { distance } from "../args/distance.ts";
import { flag } from "../args/simple.ts";
import { defineOp, derived } from "../define.ts";
import { Problem } from "../scope.ts";

const AROUND = "(around|round|about|along|on|of|for|to|from|either side of|on (each|either) side of|on both sides of)";
const NOUN = `[a|an|the] [(dissolved|merged) {dissolve=true}] {distance} [wide] (buffer|buffers|zone|zones|corridor|strip|radius|circle|circles|setback) [zone|zones|area] ${AROUND} {input}`;

export default defineOp({
  name: "buffer",
  summary: "The area within a straight-line ground distance of each feature. A negative distance shrinks polygons.",
  args: {
    input: layer("Which layer should be buffered"),
    distance: distance("How far should the buffer reach", { signed: true }),
    dissolve: flag("Merge all the buffers into one shape"),
  },
  phrases: [
    "buffer [around] {input} [(by|with|at|to) [a (distance|radius|buffer) of] {distance} [[on] (each|either) side]] [[,] (dissolved|merged) {dissolve=true}]",
    "buffer {input} {distance}",
    "(grow|expand|widen) {input} by {distance}",
    `buffer [[by] {distance} [${AROUND} {input}]]`,
    `(make|create|draw|put|add|build|generate|give me) [a|an] (buffer|buffers) [of {distance}] ${AROUND} {input} [(of|by|at) {distance}]`,
    `[make|create|draw|put|add|build|generate|give me] ${NOUN}`,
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
  say: ({ input, distance, dissolve }) =>
    `Buffer ${input.label} by ${distance.label} on the ground${dissolve ? ", merged into one shape" : ""}`,
  result({ input, distance, dissolve }) {
    if (distance.metres < 0 && input.geometry !== "polygon")
      throw new Problem("Only polygons can be shrunk by a negative distance.");
    // Generous east and west, where degrees are shorter.
    const reach = Math.max(0, distance.metres) / METRES_PER_DEGREE;
    const bounds = input.bounds && grown(input.bounds, 4 * reach, reach);
    return derived(input, `buffer_${distance.tag}`, { geometry: "polygon", bounds, ...(dissolve && { fields: [] }) });
  },
  run({ input, distance, dissolve }, engine) {
    const writer = engine.derive(input, { geometry: "polygon", ...(dissolve && { copy: [] }) });
    const buffers: Shape[] = [];
    let vanished = 0;
    for (const { fid, shape } of input.features()) {
      const buffer = shape && input.ground.buffer(shape, distance.metres).only(2);
      if (shape && !buffer) vanished++;
      else if (!dissolve) writer.add(buffer, [fid]);
      else if (buffer) buffers.push(engine.geos.keep(buffer));
    }
    if (buffers.length > 0) writer.add(engine.geos.union(buffers));
    if (vanished) engine.report.note(`Left out ${counted(vanished, "feature")} that shrank to nothing.`);
    return { data: writer.finish() };
  },
});
