import { number } from "../args/simple.ts";
import { HEIGHTS_PHRASE, heightUnit, sayHeights, surface } from "../args/surface.ts";
import { defineOp, optional } from "../define.ts";
import { oneBand, type Output } from "../shared/cells.ts";
import { AS_MAP, DEGREES, DERIVE, FROM, fromGradient, heightsIn } from "../shared/terrain.ts";

const SUN = { azimuth: 315, altitude: 45 };
const SHADES: Output = { type: "Byte", content: "surface", noData: 0 };

const SHADE = `[a|the] [quick] (hillshade|hill shade|hill-shade|hillshading|shaded relief|shaded-relief|relief shading) ${AS_MAP}`;
const COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
  .map(
    (name, index) =>
      `(${[...new Set(["-", "", " "].map((gap) => name.replace("-", gap)))].join("|")}) {azimuth=${45 * index}}`,
  )
  .join("|");
const SETTING =
  "[[,] [and] [with] [a|an|the] [sun|light] (" +
  [
    `[lit] (from|in) the (${COMPASS})`,
    "[at] [an] azimuth [of] {azimuth} [degrees]",
    "[at] [an] altitude [of] {altitude} [degrees]",
    "{altitude} degrees (high|up|above the horizon)",
    "([vertical] exaggeration|z factor|z-factor) [of] {exaggeration}",
    "exaggerated {exaggeration} times",
  ].join("|") +
  ")]";
const SETTINGS = `${SETTING} ${SETTING} ${SETTING} ${HEIGHTS_PHRASE}`;

export default defineOp({
  name: "hillshade",
  summary: "Shaded relief: a grey picture of an elevation raster as the sun would light it.",
  args: {
    input: surface("Which elevation raster should be shaded"),
    azimuth: optional(number("The sun's direction in degrees from north", { min: 0, max: 360 })),
    altitude: optional(number("The sun's height in degrees", { min: 0, max: 90 })),
    exaggeration: optional(number("The vertical exaggeration", { min: 0.001, max: 1000 })),
    heights: heightUnit(),
  },
  phrases: [
    `${DERIVE} ${SHADE} [${FROM} {input}] ${SETTINGS}`,
    `(hillshade|hill shade) {input} ${SETTINGS}`,
    `(turn|convert) {input} (to|into) ${SHADE}`,
  ],
  nouns: [`${SHADE} ${FROM} {input}`],
  examples: {
    "make a hillshade of heights.tif": { input: "heights.tif" },
    "shaded relief from heights.tif with azimuth 270 and altitude 30": {
      input: "heights.tif",
      azimuth: 270,
      altitude: 30,
    },
  },
  say: ({ input, azimuth = SUN.azimuth, altitude = SUN.altitude, exaggeration, heights }) =>
    `Shade ${input.label}, lit from ${azimuth}° and ${altitude}° above the horizon, ${sayHeights(input, heights)}${exaggeration ? ` and exaggerated ${exaggeration} times` : ""}`,
  result: ({ input }) => oneBand(input, "hillshade", SHADES),
  async run({ input, azimuth = SUN.azimuth, altitude = SUN.altitude, exaggeration = 1, heights }, engine) {
    const [up, level] = [Math.sin(altitude / DEGREES), Math.cos(altitude / DEGREES)];
    const [sunEast, sunNorth] = [level * Math.sin(azimuth / DEGREES), level * Math.cos(azimuth / DEGREES)];
    const scale = exaggeration * heightsIn(engine, input, heights).size;
    const data = await fromGradient(engine, input.raster, scale, SHADES, (east, north) => {
      const light = (up - east * sunEast - north * sunNorth) / Math.sqrt(1 + east * east + north * north);
      return 1 + 254 * Math.max(0, light);
    });
    return { data };
  },
});
