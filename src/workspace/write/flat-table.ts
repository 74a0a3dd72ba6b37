import type { Point } from "geojson";
import { crsLabel } from "../../engine/crs.ts";
import type { Engine } from "../../engine/engine.ts";
import { type Field, freeName } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { decodeWkb, hasZ, typeCode } from "../../engine/wkb.ts";
import { listed } from "../../engine/wording.ts";

/** How many numbers say where each feature is: 0 unless all are single points. */
function axesOf(layer: Layer): number {
  let axes = 2;
  for (const { wkb } of layer.geometry === "point" ? layer.rows() : []) {
    if (wkb && typeCode(wkb) % 1000 !== 1) return 0;
    if (wkb && hasZ(typeCode(wkb))) axes = 3;
  }
  return layer.geometry === "point" ? axes : 0;
}

/** A layer as a plain table. Points keep their place in columns; other geometry is left out. */
export function flatTable(engine: Engine, layer: Layer): Layer {
  if (!layer.geometry) return layer;
  const axes = [...(layer.crs?.geographic ? ["longitude", "latitude"] : ["x", "y"]), "z"].slice(0, axesOf(layer));
  const points = axes.length > 0;
  const taken = layer.fields.map((field) => field.name);
  const add = axes.map((name): Field => ({ name: freeName(name, taken), type: "real" }));
  const system = layer.crs ? `, in ${crsLabel(layer.crs)}` : "";
  engine.report.note(
    points
      ? `The points' coordinates are in ${listed(add.map((field) => field.name))}${system}.`
      : "The table has the attributes, without the shapes.",
  );
  const writer = engine.derive(layer, { geometry: undefined, crs: undefined, add });
  for (const { fid, wkb } of layer.rows([], points)) {
    const position = wkb && (decodeWkb(wkb) as Point).coordinates;
    writer.add(
      null,
      [fid],
      add.map((_, axis) => position?.[axis] ?? null),
    );
  }
  return writer.finish();
}
