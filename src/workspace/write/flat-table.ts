import { crsLabel } from "../../engine/crs.ts";
import type { Engine } from "../../engine/engine.ts";
import { type Field, freeName } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { typeCode, wkbPositions } from "../../engine/wkb.ts";

function hasOnlySinglePoints(layer: Layer): boolean {
  for (const { wkb } of layer.rows()) if (wkb && typeCode(wkb) % 1000 !== 1) return false;
  return true;
}

/** A layer as a plain table. Points keep their place in two columns; other geometry is left out. */
export function flatTable(engine: Engine, layer: Layer): Layer {
  if (!layer.geometry) return layer;
  const points = layer.geometry === "point" && hasOnlySinglePoints(layer);
  const taken = layer.fields.map((field) => field.name);
  const axes = !points ? [] : layer.crs?.geographic ? ["longitude", "latitude"] : ["x", "y"];
  const add = axes.map((name): Field => ({ name: freeName(name, taken), type: "real" }));
  const system = layer.crs ? `, in ${crsLabel(layer.crs)}` : "";
  engine.report.note(
    points
      ? `The points' coordinates are in ${add.map((field) => field.name).join(" and ")}${system}.`
      : "The table has the attributes, without the shapes.",
  );
  const writer = engine.derive(layer, { geometry: undefined, crs: undefined, add });
  for (const { fid, wkb } of layer.rows([], points)) {
    const position = wkb && wkbPositions(wkb);
    writer.add(
      null,
      [fid],
      add.map((_, axis) => position?.[axis] ?? null),
    );
  }
  return writer.finish();
}
