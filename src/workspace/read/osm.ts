import type { Engine } from "../../engine/engine.ts";
import { distinctFields, type Field } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { userFile } from "./drivers.ts";
import { copyLayer } from "./ogr.ts";
import type { Reader } from "./reader.ts";

const LAYERS = ["points", "lines", "multilinestrings", "multipolygons", "other_relations"];
const OTHER_TAGS = "other_tags";
const MOST_TAG_FIELDS = 60;

/** GDAL reads the layers of such a file together, and runs out of room unless it is asked for just one. */
function layerOf(engine: Engine, path: string, layer: string, name: string, limit?: number): Layer {
  const copy = copyLayer(engine, userFile(path, ["TAGS_FORMAT=JSON"]), [], limit, layer);
  return engine.openLayer(copy, "layer", name, engine.proj.wgs84);
}

const tagsOf = (json: unknown) => new Map(Object.entries(JSON.parse((json as string | null) ?? "{}") as object));

/** GDAL gives a fixed few tags a field. The commonest of the others, such as amenity, get one here. */
function withTagFields(engine: Engine, layer: Layer): Layer {
  const counts = new Map<string, number>();
  for (const { values } of layer.rows([OTHER_TAGS], false)) {
    for (const key of tagsOf(values[0]).keys()) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const keys = [...counts.keys()].toSorted((a, b) => counts.get(b)! - counts.get(a)!).slice(0, MOST_TAG_FIELDS);
  const fields = layer.fields.filter((field) => field.name !== OTHER_TAGS);
  const added = [...keys, OTHER_TAGS].map((name): Field => ({ name, type: "text" }));
  const add = distinctFields([...fields, ...added]).slice(fields.length);
  const writer = engine.derive(layer, { copy: [{ layer, fields }], add });
  for (const { fid, wkb, values } of layer.rows([OTHER_TAGS])) {
    const tags = tagsOf(values[0]);
    const cells = keys.map((key) => (tags.get(key) as string | undefined) ?? null);
    for (const key of keys) tags.delete(key);
    writer.add(wkb, [fid], [...cells, tags.size > 0 ? JSON.stringify(Object.fromEntries(tags)) : null]);
  }
  return writer.finish();
}

export default {
  layers: (engine, path) => LAYERS.filter((layer) => layerOf(engine, path, layer, layer, 1).count > 0),
  open: ({ engine, path, layer, name }) => ({ data: withTagFields(engine, layerOf(engine, path, layer!, name)) }),
} satisfies Reader;
