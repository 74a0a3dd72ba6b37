import { counted, figure, listed } from "../../engine/wording.ts";
import type { Screen } from "../../project/screen.ts";
import type { Dataset } from "../../workspace/dataset.ts";
import { defineOp } from "../define.ts";

/** The table has the rest. */
const MOST_SAID = 12;

const LAYERS = "[map] (layers|datasets|data sets|data|files)";
const HERE = "[here|open|loaded|available|in (this|the|my) (folder|project|workspace)]";
const CONTENTS =
  "[[,] and (what (is|are)|what's|whats) in (them|it|each [one])|[,] and what [fields|columns] do they (have|hold|contain)|(and|with) their (fields|columns|contents)]";

function kindOf({ geometry }: Dataset): string {
  return !geometry ? "table" : geometry === "mixed" ? "mixed geometry" : `${geometry}s`;
}

function sizeOf({ raster, geometry, count }: Dataset): string {
  if (raster)
    return `a raster of ${figure(raster.width)} by ${figure(raster.height)} cells, ${counted(raster.bands.length, "band")}`;
  const row = !geometry ? "row" : geometry === "mixed" ? "feature" : geometry;
  return count === undefined ? `${row}s` : counted(count, row);
}

const contentsOf = ({ raster, fields }: Dataset): string =>
  (raster?.bands ?? fields).map(({ name, type }, index) => `${name || `band ${index + 1}`} (${type})`).join(", ");

const filterOf = ({ id }: Dataset, screen?: Screen) => screen?.filters.find((filter) => filter.id === id);

export default defineOp({
  name: "list_layers",
  summary: "Answers with every open layer, table and raster: its kind, size, coordinate system, fields and filter.",
  args: {},
  phrases: [
    `(what|which|how many) ${LAYERS} (do (I|we) have|have (I|we) got|(is|are) [there]) ${HERE} ${CONTENTS}`,
    `(list|show [me]|describe|tell me about|give me (a list|an overview) of|what are) [all] [of] [the|my|our] ${LAYERS} [(I|we) have] ${HERE} ${CONTENTS}`,
    "(what is|what's|whats) in (this|the|my) (folder|project|workspace|data|layers)",
    "what do (I|we) have [here|open]",
  ],
  examples: { "What layers do I have, and what is in them?": {} },
  say: () => "List the open datasets",
  run(_, __, { datasets, screen }) {
    if (datasets.length === 0) return { answer: "No data is open. Open a folder, or drop files here." };
    const shared = (name: string) => datasets.filter((other) => other.name === name).length > 1;
    const each = datasets.map((one) => `${shared(one.name) ? one.id : one.name} (${sizeOf(one)})`);
    const filtered = datasets.flatMap((one) => {
      const filter = filterOf(one, screen);
      return filter
        ? ` Of ${one.name}, the map shows only ${counted(filter.fids.length, "feature")}: ${filter.text}.`
        : [];
    });
    return {
      answer: `You have ${counted(datasets.length, "dataset")}: ${listed(each, "and", MOST_SAID)}.${filtered.join("")}`,
      table: {
        name: "layers",
        columns: ["dataset", "kind", "count", "coordinate system", "fields or bands", "filter"].map((name) => ({
          name,
          type: name === "count" ? "integer" : "text",
        })),
        rows: datasets.map((one) => [
          one.id,
          one.raster ? `raster, ${one.raster.width} × ${one.raster.height}` : kindOf(one),
          one.raster ? null : (one.count ?? null),
          one.crs ? (one.crs.id ?? one.crs.name) : null,
          contentsOf(one),
          filterOf(one, screen)?.text ?? null,
        ]),
        total: datasets.length,
      },
    };
  },
});
