import { coordinate, coordinateText } from "../args/coordinate.ts";
import { defineOp } from "../define.ts";

const MAP_ENDS = 85.05;

export default defineOp({
  name: "go_to",
  title: "Go to a coordinate",
  summary: "Moves the map to a latitude and longitude, and marks the place.",
  args: { place: coordinate("Which latitude and longitude should the map go to") },
  effect: "view",
  phrases: [
    "(go|zoom [in]|pan|fly|jump|move the map|take me) to [[the] (coordinate|coordinates|point|position|location)] {place}",
    "(centre|center) [the (map|view)] (on|at) [[the] (coordinate|coordinates|point|position|location)] {place}",
    "(show [me]|find|mark) [the] (coordinate|coordinates) {place} [on the map]",
    "where is {place}",
  ],
  examples: {
    "go to 48.2, 16.37": { place: "48.2, 16.37" },
    "centre the map on 33°52'S 151°12'E": { place: "33°52'S 151°12'E" },
  },
  say: ({ place }) => `Go to ${coordinateText(place)}`,
  run({ place }) {
    const { latitude, longitude } = place;
    const read = `Read that as ${coordinateText(place)}`;
    if (Math.abs(latitude) > MAP_ENDS) return { answer: `${read}. The map ends at 85°, so it stays where it is.` };
    return {
      answer: `${read}, and marked it on the map.`,
      view: { kind: "frame", bounds: [longitude, latitude, longitude, latitude] },
    };
  },
});
