import type { Field } from "../../engine/field.ts";
import { counted, figure } from "../../engine/wording.ts";
import { layer } from "../args/dataset.ts";
import { distance } from "../args/distance.ts";
import { choice, flag } from "../args/simple.ts";
import { defineOp, derived, optional } from "../define.ts";

const FIELDS: Field[] = ["id", "row", "col"].map((name) => ({ name, type: "integer" }));

const HEX = "(hexagon|hexagonal|hex) {shape=hexagon}";
const CELLS = `((hexagons|hexes) {shape=hexagon}|squares|[square] quadrats|[square|${HEX}] [grid] cells)`;
const NET = `([square|${HEX}] (grid|fishnet|mesh|tessellation)|(honeycomb|hexgrid) {shape=hexagon})`;
const SIZED = "(of|with [a] [cell] (size|spacing) [of]) {size}";
const GRID = `[a|an] ([{size}] (${NET}|${CELLS})|(${NET}|${CELLS}) ${SIZED}|${NET} (of|with) [{size}] ${CELLS})`;
const OVER = "(over|across|on|covering|for) [the (extent|bounding box) of {whole=true}] {input}";
const NOUN = `${GRID} ${OVER} [[,] with {size} cells|[,] with [a] [cell] (size|spacing) [of] {size}]`;

export default defineOp({
  name: "grid",
  summary: "Lays numbered squares or hexagons of a ground size over a layer (fishnet).",
  args: {
    input: layer("Which layer should the grid cover", [], { text: false }),
    size: optional(distance("How wide should a cell be, from side to side")),
    shape: optional(choice("Which shape should the cells have", { square: ["squares"], hexagon: ["hexagons", "hex"] })),
    whole: flag("Fill the whole rectangle around polygons, gaps too"),
  },
  phrases: [
    `(make|create|draw|build|generate|lay|put|throw|overlay|give me) ${NOUN}`,
    `(make|create|draw|build|generate) ${GRID}`,
    `(cover|tessellate|fill) {input} (with|in) ${GRID}`,
  ],
  nouns: [NOUN],
  examples: {
    "lay a 500 m grid over the parishes": { input: "parishes.gpkg", size: "500 m" },
    "cover the marsh with 100 m hexagons": { input: "marsh.geojson", size: "100 m", shape: "hexagon" },
  },
  say({ input, size, shape = "square", whole }) {
    const width = size ? `${size.label} from side to side` : "sized to its extent";
    return `Cover ${input.geometry === "polygon" && !whole ? "" : "the rectangle around "}${input.label} with ${shape}s ${width}`;
  },
  result: ({ input, size, shape }) =>
    derived(input, `${shape === "hexagon" ? "hexagons" : "grid"}${size ? `_${size.tag}` : ""}`, {
      geometry: "polygon",
      fields: FIELDS,
    }),
  async run({ input, size, shape = "square", whole }, engine) {
    const { Lattice } = await import("../shared/lattice.ts");
    const lattice = new Lattice(engine, input, shape, size?.metres);
    const marks = new Uint8Array(lattice.count);
    if (whole || input.geometry !== "polygon") marks.fill(1);
    else for (const feature of input.features()) if (feature.shape) lattice.mark(lattice.toPlane(feature.shape), marks);
    const writer = engine.derive(input, { geometry: "polygon", copy: [], add: FIELDS });
    for (const cell of engine.geos.scoped(marks.keys())) {
      engine.report.progress(cell / lattice.count);
      const place = [Math.floor(cell / lattice.columns) + 1, (cell % lattice.columns) + 1];
      if (marks[cell]) writer.add(lattice.outline(cell), [], [writer.count + 1, ...place]);
    }
    engine.report.note(
      `Made ${counted(writer.count, shape)}, ${figure(lattice.size)} m from side to side and ${figure(lattice.cellArea)} m² each on the ground. Those at the edge are not cut.`,
    );
    return { data: writer.finish() };
  },
});
