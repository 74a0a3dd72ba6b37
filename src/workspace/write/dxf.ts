import { crsLabel } from "../../engine/crs.ts";
import type { Layer } from "../../engine/layer.ts";
import { listed } from "../../engine/wording.ts";
import { fitted } from "./fit.ts";
import { exportLayer } from "./ogr.ts";
import type { WriteRequest } from "./writers.ts";

export function writeDxf(request: WriteRequest<Layer>): void {
  const { engine, data } = request;
  const layer = fitted(engine, data, "DXF", [], { required: true });
  const fields = layer.fields.filter(({ name, type }) => type === "text" && /^layer$/i.test(name));
  const dropped = layer.fields.filter((field) => !fields.includes(field)).map((field) => field.name);
  const { crs } = layer;
  const { report } = engine;
  if (dropped[0]) report.note(`DXF holds no attributes but the name of a layer, which leaves out ${listed(dropped)}.`);
  if (crs) report.note(`DXF names no coordinate system. Pass on that it is in ${crsLabel(crs)}.`);
  if (crs?.geographic)
    report.note("Its coordinates are degrees, which CAD programs draw out of shape. Reproject it first.");
  // A drawing has no shapes of several parts, but for the outlines of one hatch.
  const writer = engine.derive(layer, { copy: [{ layer, fields }] });
  let split = false;
  for (const { fid, wkb } of engine.geos.scoped(layer.rows())) {
    const parts = engine.geos.fromWkb(wkb!).parts();
    split ||= parts.length > 1;
    for (const part of parts) writer.add(part, [fid]);
  }
  if (split) report.note("Each part of a feature is an entity of its own.");
  if (layer.geometry === "polygon") report.note("Polygons are drawn as hatches, which have no height for each corner.");
  exportLayer({ ...request, data: writer.finish() }, ["-f", "DXF"]);
}
