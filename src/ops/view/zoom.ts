import { isEmptyBox } from "../../engine/box.ts";
import { focusOf } from "../../workspace/focus.ts";
import { spatial } from "../args/dataset.ts";
import { defineOp } from "../define.ts";

export default defineOp({
  name: "zoom",
  title: "Zoom to",
  summary: "Moves the map to a layer, to the selection, or to what an earlier step kept.",
  args: { input: spatial("What should the map show", { text: false }) },
  effect: "view",
  phrases: [
    "(zoom [in|out]|pan|fly|go|jump|move the map|take me) (to|on|onto|into) [the extent of] {input}",
    "(centre|center|focus|fit) [the (map|view)] (on|to) {input}",
    "where (is|are) {input}",
  ],
  examples: {
    "zoom to the marsh": { input: "marsh.geojson" },
    "centre the map on heights.tif": { input: "heights.tif" },
  },
  say: ({ input }) => `Zoom to ${input.label}`,
  run({ input }, engine) {
    if (isEmptyBox(input.box)) return { answer: "There is nothing to zoom to, so the map stays where it is." };
    const whole = engine.proj.moveBox(input.box, input.crs!, engine.proj.wgs84);
    if (!whole) return { answer: `${input.name} has no place on the Earth. Check its coordinate system.` };
    const bounds = focusOf(engine, input, whole) ?? whole;
    return { answer: "The map shows it now.", view: { kind: "frame", bounds, id: input.origin?.id } };
  },
});
