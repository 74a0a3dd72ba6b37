import { WGS84 } from "../../engine/crs.ts";
import { type Field, isNumeric } from "../../engine/field.ts";
import { listed } from "../../engine/wording.ts";
import type { Layer } from "../../engine/layer.ts";
import { coordinateFields, type CoordinateFields, pointsFrom } from "../../workspace/read/coordinates.ts";
import { chosenCrs } from "../args/crs.ts";
import { rows } from "../args/dataset.ts";
import { declaredCrs } from "../args/declared-crs.ts";
import { field } from "../args/field.ts";
import { type Arg, defineOp, derived, optional } from "../define.ts";
import { Problem, type Source } from "../scope.ts";
import { notePlace } from "../shared/note-place.ts";
import { MAKE, TURN } from "../shared/shape-phrases.ts";

/** What a phrase puts for a column that the request does not name. */
const UNNAMED = "*";

const anyRows = rows("Which table holds the coordinates");
/** The table, with its summary, which has what the user has said of its system. */
const table: Arg<string, Source, { layer: Layer; source: Source }> = {
  ...anyRows,
  open: (source, open) => ({ layer: open(source) as Layer, source }),
};

function column(axis: "x" | "y", about: string): ReturnType<typeof field> {
  const named = field(about, "input", "number");
  return {
    ...named,
    bind(words, scope) {
      if (words !== UNNAMED) return named.bind(words, scope);
      const input = scope.args.input as Source;
      if (input.fields.filter(isNumeric).length < 2 || (input.kind === "vector" && !coordinateFields(input.fields)))
        throw new Problem(
          `${input.label} has no columns of coordinates. For a point in each feature, ask for centroids.`,
        );
      return coordinateFields(input.fields)?.[axis] ?? named.bind(scope.ask(named.question(scope)), scope);
    },
  };
}

/** The two columns, and their system where it is evident. */
function settle(input: Source, x?: Field, y?: Field): CoordinateFields & { system?: string; asOpened: boolean } {
  const known = coordinateFields(input.fields);
  const names = { x: x?.name ?? known?.x ?? "", y: y?.name ?? known?.y ?? "" };
  const numbers = input.fields.filter(isNumeric);
  if (!names.x || !names.y || names.x === names.y) {
    const choices = listed(numbers.map(({ name }) => name)) || "none";
    throw new Problem(`Name the two columns of ${input.label} that hold x and y. Its columns of numbers: ${choices}.`);
  }
  const pair = coordinateFields(numbers.filter(({ name }) => name === names.x || name === names.y));
  const degrees = pair?.degrees ?? false;
  // People say "latitude and longitude" in that order, and the names leave no doubt.
  if (degrees) Object.assign(names, { x: pair!.x, y: pair!.y });
  const asOpened = known ? known.x === names.x && known.y === names.y : input.kind === "table";
  const stated = asOpened ? (input.dataset ?? input.origin)?.facts.crs : undefined;
  return { ...names, degrees, asOpened, system: stated ?? (degrees ? WGS84 : undefined) };
}

const POINTS = "(points|dots|a point layer|a layer of points|point features)";
const COLUMNS = `({x=${UNNAMED}} {y=${UNNAMED}} [(using|from|with) (its|their|the) (coordinates|coordinate columns)]|[,] (using|from|with) {x} [as (x|longitude|easting)] and {y} [as (y|latitude|northing)]|[,] [with] (x|longitude|easting) (is|in|is in|from) {x} (and|,) (y|latitude|northing) (is|in|is in|from) {y}|[,] [with] (y|latitude|northing) (is|in|is in|from) {y} (and|,) (x|longitude|easting) (is|in|is in|from) {x})`;
const SYSTEM = "[[,] [which are|they are] in {crs}]";

export default defineOp({
  name: "points_from_table",
  summary: "Makes a point for each row of a table, from two columns of coordinates.",
  args: {
    input: table,
    x: optional(column("x", "Which column holds x, the easting or longitude")),
    y: optional(column("y", "Which column holds y, the northing or latitude")),
    crs: optional(declaredCrs("Which coordinate system are the numbers in")),
  },
  phrases: [
    `${MAKE} ${POINTS} (from|out of) [the (rows|coordinates) (of|in)] {input} ${COLUMNS} ${SYSTEM}`,
    `${MAKE} ${POINTS} from {x} and {y} (in|of) {input} ${SYSTEM}`,
    `(${TURN}|load|import|plot|map) [the rows of] {input} (to|into|as) ${POINTS} ${COLUMNS} ${SYSTEM}`,
    `(plot|xy table to point) {input} [on the map] ${COLUMNS} ${SYSTEM}`,
  ],
  nouns: [`[the] points [plotted|made] from {input} {x=${UNNAMED}} {y=${UNNAMED}}`],
  examples: {
    "make points from rents.csv using a and b in EPSG:25832": { input: "rents.csv", x: "a", y: "b", crs: "EPSG:25832" },
    "plot the rents, latitude is b and longitude is a, in WGS 84": {
      input: "rents.csv",
      x: "a",
      y: "b",
      crs: "EPSG:4326",
    },
  },
  say(args) {
    const { x, y, system } = settle(args.input, args.x, args.y);
    const label = args.crs?.label ?? (system === WGS84 ? "WGS 84" : system);
    return `Make points from ${args.input.label}, with ${x} as x and ${y} as y${label ? `, in ${label}` : ""}`;
  },
  result({ input, crs: chosen, ...named }, scope) {
    const { x, y, degrees, system, asOpened } = settle(input, named.x, named.y);
    if (degrees && chosen?.crs && !chosen.crs.geographic)
      throw new Problem(
        `${x} and ${y} are named as degrees, which ${chosen.label} is not in. Make the points, then reproject them.`,
      );
    const dataset = input.dataset ?? input.origin;
    if (!chosen && !system) {
      const text = `Which coordinate system are ${x} and ${y} of ${dataset?.id ?? input.label} in?`;
      // An answer is kept as the system of the whole dataset, so it must not displace one that it has.
      if (!dataset || dataset.crs || !asOpened)
        throw new Problem(`${text} Ask again, ending with "in" and an EPSG code.`);
      scope.need({ dataset, fact: "crs", text: `${text} Give an EPSG code or a name.`, options: ["WGS 84"] });
    }
    const known = scope.catalog.crs.find(({ id }) => id === system);
    const crs = chosen
      ? chosen.crs
      : known && { id: known.id, name: known.name, geographic: known.geographic, unit: known.unit };
    const bounds = asOpened && input.geometry === "point" && crs?.id === input.crs?.id ? input.bounds : undefined;
    return derived(input, "points", { kind: "vector", geometry: "point", crs, bounds, crsChosen: false });
  },
  run({ input, crs: chosen, ...named }, engine) {
    const { x, y, system } = settle(input.source, named.x, named.y);
    const crs = chosen ? chosenCrs(engine, chosen) : engine.proj.crs(system!);
    const data = pointsFrom(engine, input.layer, x, y, crs);
    notePlace(engine, data, crs);
    return { data };
  },
});
