import { z } from "zod/mini";
import type { Box } from "../../engine/box.ts";
import { WGS84 } from "../../engine/crs.ts";
import { statesNumber } from "../args/numbers.ts";
import { type Arg, defineOp } from "../define.ts";
import { Problem } from "../scope.ts";

const ABOUT = "Which longitudes and latitudes are its west, south, east and north";
/** Edges follow meridians and parallels in any other system too, if their corners are this many degrees apart. */
const STEP = 0.05;

const bounds: Arg<number[], Box> = {
  about: ABOUT,
  type: z.array(z.number()),
  schema: () => ({ type: "array", items: { type: "number" }, minItems: 4, maxItems: 4 }),
  control: () => ({ kind: "text", example: "9.1, 50.1, 9.2, 50.2" }),
  check(value) {
    const [west, south, east, north] = value as Box;
    const fits = value.length === 4 && west >= -180 && west < east && east <= west + 360 && west <= 180;
    if (fits && south >= -90 && south < north && north <= 90) return value as Box;
    throw new Problem("A rectangle is four numbers in degrees, in the order west, south, east, north.");
  },
  bind(words) {
    const sides = ["west", "south", "east", "north"].map(
      (side) => new RegExp(`\\b${side}\\W*?(-?\\d+(?:\\.\\d+)?)`, "i").exec(words)?.[1],
    );
    if (/^(the )?[a-z]/i.test(words) && sides.every(Boolean)) return sides.map(Number);
    if (!/^[-\d.,;\s()[\]]+$/.test(words)) throw new Problem(`"${words}" is not four numbers.`);
    return Array.from(words.match(/-?\d+(?:\.\d+)?/g) ?? [], Number);
  },
  toWords: (value) => value.join(", "),
  question: () => ({ text: `${ABOUT}?` }),
  wasSaid: (value, request) => value.every((number) => statesNumber(request, number)),
};

export default defineOp({
  name: "rectangle",
  summary: 'A polygon between two longitudes and two latitudes. "The current view" in a request is one.',
  args: { bounds },
  phrases: ["(make|create|draw) a (rectangle|box) (from|at|of|with bounds) {bounds}"],
  examples: { "make a rectangle from 9.1, 50.1, 9.2, 50.2": { bounds: [9.1, 50.1, 9.2, 50.2] } },
  say: ({ bounds: [west, south, east, north] }) =>
    `Take the rectangle from ${west}° to ${east}° in longitude, and from ${south}° to ${north}° in latitude`,
  result: ({ bounds }) => ({
    name: "rectangle",
    kind: "vector",
    geometry: "polygon",
    crs: { id: WGS84, name: "WGS 84", geographic: true, unit: 1 },
    bounds: bounds[2] > 180 ? [-180, bounds[1], 180, bounds[3]] : bounds,
    fields: [],
  }),
  run({ bounds }, engine) {
    const crs = engine.proj.wgs84;
    const writer = engine.newLayer({ name: "rectangle", crs, geometry: "polygon" });
    writer.add(engine.ground(crs).cutAtTear(engine.geos.rectangle(bounds).densified(STEP)));
    return { data: writer.finish() };
  },
});
