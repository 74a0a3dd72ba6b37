import { isEmptyBox } from "../../engine/box.ts";
import { couldBeDegrees, crsLabel } from "../../engine/crs.ts";
import { Failure } from "../../engine/failure.ts";
import { chosenCrs } from "../args/crs.ts";
import { spatial } from "../args/dataset.ts";
import { declaredCrs } from "../args/declared-crs.ts";
import { defineOp, derived } from "../define.ts";
import { Problem } from "../scope.ts";
import { notePlace } from "../shared/note-place.ts";

const SYSTEM = "(crs|srs|projection|coordinate system|coordinate reference system|spatial reference)";
const UNMOVED =
  "[[,] (without (reprojecting|moving|transforming) [it|anything]|don't (transform|move|reproject) [it|anything])]";

const notDegrees = (name: string, system: string) =>
  `The numbers of ${name} cannot be degrees, so it is not in ${system}. Name the system that it is in, then reproject it.`;

export default defineOp({
  name: "set_crs",
  title: "Set coordinate system",
  summary: "Declares the coordinate system that a layer or raster is in already. Its coordinates do not change.",
  args: {
    input: spatial("Which layer or raster lacks the right coordinate system", { placed: false }),
    crs: declaredCrs("Which coordinate system is it in already"),
  },
  phrases: [
    `(set|define|declare|assign) [a|the|its] ${SYSTEM} [(of|for|on|to) {input}] [(to|as) {crs}] ${UNMOVED}`,
    `assign {crs} to {input} ${UNMOVED}`,
    `(declare|mark|tag|stamp) {input} (as|as being in|to be in|to be) {crs} ${UNMOVED}`,
    `{input} (is|are) (already|actually|really) [in] {crs} [, [so] [just] (assign|declare|set|record) (it|that)] ${UNMOVED}`,
    `{input} (has|have) no (${SYSTEM}|prj) (,|;|.|but) (it is|it's|it should be|they are|they're) [in] {crs}`,
  ],
  examples: {
    "assign EPSG:25833 to the trails": { input: "trails.shp", crs: "EPSG:25833" },
    "define the projection of soils.tif as EPSG:3035": { input: "soils.tif", crs: "EPSG:3035" },
  },
  say: ({ input, crs }) => `Declare that ${input.label} is in ${crs.label}, leaving its coordinates as they are`,
  result({ input, crs }, scope) {
    const extent = input.dataset?.extent;
    if (crs.crs?.geographic && extent && !couldBeDegrees(extent)) throw new Problem(notDegrees(input.label, crs.label));
    const same = input.crs?.id !== undefined && input.crs.id === crs.crs?.id;
    if (input.crs && !same)
      scope.caution(
        `${input.label} says that it is in ${crsLabel(input.crs)}. If that is right, this will put it in the wrong place: reproject it instead.`,
      );
    const bounds = same ? input.bounds : crs.crs?.geographic ? extent : undefined;
    return derived(input, crs.tag.replace("reprojected", "declared"), { crs: crs.crs, bounds, crsChosen: false });
  },
  run({ input, crs }, engine) {
    const declared = chosenCrs(engine, crs);
    if (input.kind === "raster" && !input.info.geoTransform)
      throw new Failure(`${input.name} has no coordinates at all, only cells. Put its world file beside it.`);
    if (declared.geographic && !isEmptyBox(input.box) && !couldBeDegrees(input.box))
      throw new Failure(notDegrees(input.name, crsLabel(declared)));
    notePlace(engine, input, declared);
    if (input.kind === "raster") return { data: input.view(["-a_srs", declared.wkt]) };
    const writer = engine.derive(input, { crs: declared });
    for (const { fid, wkb } of input.rows()) writer.add(wkb, [fid]);
    return { data: writer.finish() };
  },
});
