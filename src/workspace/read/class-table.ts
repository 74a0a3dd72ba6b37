import { withClassNames } from "../../engine/class-names.ts";
import { Failure } from "../../engine/failure.ts";
import type { Layer } from "../../engine/layer.ts";
import type { Raster } from "../../engine/raster.ts";
import type { OpenRequest } from "./reader.ts";
import dbase from "./shapefile.ts";

const NAME_LIKE = [/name|label/i, /class|cover|desc|type|categ|legend/i, /./];

/** Gives a raster the class names in the .vat.dbf table beside its file, if there is one. */
export function withClassTable(request: OpenRequest, raster: Raster): Raster {
  const { engine, name } = request;
  const path = `${request.path}.vat.dbf`;
  if (!engine.disk.find(path) || raster.info.bands[0]!.categories) return raster;
  try {
    const table = dbase.open({ engine, path, name, facts: {} }).data as Layer;
    const texts = table.fields.filter((field) => field.type === "text").map((field) => field.name);
    const [label] = NAME_LIKE.flatMap((pattern) => texts.filter((text) => pattern.test(text)));
    if (!label) return raster;
    const rows = Array.from(table.rows(["value", label]), ({ values }) => values);
    return withClassNames(engine, raster, new Map(rows.map(([code, text]) => [Number(code), String(text ?? "")])));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    engine.report.note(`The class table beside ${name} could not be read, so its classes have no names.`);
    return raster;
  }
}
