import type { Position } from "geojson";
import type { Engine } from "../../engine/engine.ts";
import { Failure } from "../../engine/failure.ts";
import type { Layer } from "../../engine/layer.ts";
import type { Shape } from "../../engine/shape.ts";
import { pathsOf } from "../../engine/wkb.ts";
import { counted } from "../../engine/wording.ts";
import { layer } from "../args/dataset.ts";
import { flag } from "../args/simple.ts";
import { defineOp, derived } from "../define.ts";
import { Problem } from "../scope.ts";
import { MAKE, TURN } from "../shared/shape-phrases.ts";

const isClosed = (path: Position[]) => path[0]![0] === path.at(-1)![0] && path[0]![1] === path.at(-1)![1];

/** A ring inside another is a hole, and one inside that an island. */
function nested(rings: Shape[]): Shape | undefined {
  if (rings.length < 2) return rings[0];
  const half = rings.length >> 1;
  return nested(rings.slice(0, half))!.derive("SymDifference", nested(rings.slice(half))!.pointer);
}

function fromEach(engine: Engine, input: Layer, close?: boolean): Layer {
  const { geos, report } = engine;
  const writer = engine.derive(input, { geometry: "polygon" });
  let [open, crossing, lost, made] = [0, 0, 0, 0];
  for (const { fid, shape } of input.features()) {
    const lines = shape?.only(1);
    const parts = lines ? pathsOf(lines.geometry()) : [];
    const loose = parts.filter((path) => !isClosed(path));
    const joined =
      loose.length > 1
        ? pathsOf(geos.from({ type: "MultiLineString", coordinates: loose }).derive("LineMerge").geometry())
        : loose;
    const paths = [...parts.filter(isClosed), ...joined];
    open += paths.filter((path) => !isClosed(path)).length;
    const rings = paths
      .flatMap((path) => (isClosed(path) ? [path] : close ? [[...path, path[0]!]] : []))
      .filter((ring) => ring.length > 3)
      .map((ring) => geos.from({ type: "Polygon", coordinates: [ring] }));
    crossing += rings.filter((ring) => !ring.isValid).length;
    const polygon = nested(rings.map((ring) => ring.repaired()))?.only(2) ?? null;
    if (polygon) made++;
    if (shape && !polygon) lost++;
    else writer.add(polygon, [fid]);
  }
  if (!made && open && !close)
    throw new Failure(
      `No line of ${input.name} ends where it starts. Ask again with "closing the open lines", or for "the areas enclosed by ${input.name}".`,
    );
  if (open)
    report.note(
      close
        ? `Closed ${counted(open, "open line")} with a straight edge.`
        : `${counted(open, "line")} did not close, and made no polygon. Ask again with "closing the open lines" to use them.`,
    );
  if (crossing) report.note(`Repaired ${counted(crossing, "outline")} that crossed or ran back over itself.`);
  if (lost) report.note(`Left out ${counted(lost, "feature")} that enclosed nothing.`);
  return writer.finish();
}

function fromAll(engine: Engine, input: Layer): Layer {
  const { geos, report } = engine;
  const lines: Shape[] = [];
  for (const { shape } of input.features()) {
    const line = shape?.only(1);
    if (line) lines.push(geos.keep(line));
  }
  // The union cuts the lines where they cross. Polygonize takes a list, here of one.
  const { pointer } = geos.union(lines);
  geos.module.HEAPU32[geos.out / 4] = pointer;
  const writer = engine.derive(input, { geometry: "polygon", copy: [] });
  for (const face of geos.make("Polygonize", geos.out, 1).parts()) writer.add(face);
  if (writer.count === 0)
    report.note(`The lines of ${input.name} enclose nothing. They must meet or cross, with no gap.`);
  return writer.finish();
}

const AREAS = "(polygons|areas|a polygon|a polygon layer|solid areas)";
const CLOSING = "[[,] closing [the|any] (open lines|open ones|gaps) {close=true}]";
const ENCLOSED = "[the] (areas|spaces|polygons|blocks) (enclosed by|bounded by) {together=true} {input}";

export default defineOp({
  name: "lines_to_polygons",
  summary: "Makes a polygon of each closed line, or of each space that the lines enclose together.",
  args: {
    input: layer("Which lines should become polygons", ["line"], { placed: false }),
    close: flag("Close open lines with a straight edge"),
    together: flag("Use the spaces that all the lines enclose together, without attributes"),
  },
  phrases: [
    `${TURN} [the [closed] lines (of|in)] {input} (to|into) ${AREAS} ${CLOSING}`,
    `${MAKE} ${AREAS} (from|out of) [the closed [(lines|rings) (of|in)]] {input} ${CLOSING}`,
    `close {close=true} {input} [up] (to|into) ${AREAS}`,
    `[${MAKE} [polygons from]|fill in] ${ENCLOSED}`,
    "(polygonize|polygonise) {together=true} {input}",
    "(line|lines) to (polygon|polygons) [[on|for] {input}]",
  ],
  nouns: [ENCLOSED],
  examples: {
    "turn the trails into polygons": { input: "trails.shp" },
    "find the areas enclosed by the canals": { input: "canals.gpkg", together: true },
  },
  say: ({ input, close, together }) =>
    together
      ? `Make a polygon of each space that the lines of ${input.label} enclose`
      : `Make polygons of the ${close ? `lines of ${input.label}, closing the open ones` : `closed lines of ${input.label}`}`,
  result({ input, close, together }) {
    if (close && together) throw new Problem("Open lines can be closed only one by one. Choose close or together.");
    return derived(input, "polygons", { geometry: "polygon", ...(together && { fields: [] }) });
  },
  run: ({ input, close, together }, engine) => ({
    data: together ? fromAll(engine, input) : fromEach(engine, input, close),
  }),
});
