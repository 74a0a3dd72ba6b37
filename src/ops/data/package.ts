import { listed } from "../../engine/wording.ts";
import { rows, several } from "../args/dataset.ts";
import { fileName } from "../args/output.ts";
import { defineOp, derived, optional } from "../define.ts";
import { Problem } from "../scope.ts";

const FILE = "((one|a single|a|the same) (geopackage|gpkg) [file] [(called|named) {name}]|{name.})";
const AS_LAYERS = "as [separate|individual] layers";

export default defineOp({
  name: "package",
  title: "Package layers",
  summary: "Saves several layers or tables side by side in one GeoPackage, each under its own name.",
  args: {
    inputs: several(rows("Which layers should be packaged")),
    name: optional(fileName("What should the file be called")),
  },
  phrases: [
    `(package|pack|bundle) [up] [{inputs}] [together] [(in|into|as) ${FILE}]`,
    `(save|put|export|write|store|copy) [{inputs}] [together] (in|into|to) (one|a single|the same) (geopackage|gpkg) [file] [(called|named) {name}]`,
    `(save|put|export|write|store|copy) [{inputs}] (${AS_LAYERS} (in|into|of) ${FILE}|(in|into|to) ${FILE} ${AS_LAYERS})`,
  ],
  examples: {
    "put the trails and the marsh in one GeoPackage": { inputs: ["trails.shp", "marsh.geojson"] },
    "bundle the estates, the parishes and the rents into handover.gpkg": {
      inputs: ["estates.gpkg", "parishes.gpkg", "rents.csv"],
      name: "handover.gpkg",
    },
  },
  say: ({ inputs }) => `Save ${listed(inputs.map((input) => input.label))} as the layers of one GeoPackage`,
  result({ inputs, name }) {
    if (name?.format && name.format !== "gpkg")
      throw new Problem("Only a GeoPackage holds several layers. End the name in .gpkg.");
    return derived(inputs[0]!, "package", { saveAs: { format: "gpkg", name: name?.stem }, parts: "layers" });
  },
  run: ({ inputs }) => ({ parts: inputs.map((data) => ({ name: data.name, data })) }),
});
