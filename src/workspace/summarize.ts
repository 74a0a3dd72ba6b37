import { type Box, emptyBox, extend, isEmptyBox } from "../engine/box.ts";
import type { Engine } from "../engine/engine.ts";
import { Failure, Mishap } from "../engine/failure.ts";
import type { Layer } from "../engine/layer.ts";
import type { Raster } from "../engine/raster.ts";
import { wkbBox } from "../engine/wkb.ts";
import { creditOf } from "./credit.ts";
import {
  type Dataset,
  type Entry,
  type Facts,
  type FieldSummary,
  SAMPLED_ROWS,
  stampOf,
  type Unreadable,
} from "./dataset.ts";
import { focusOf } from "./focus.ts";
import { brokeEngine, readerFor, reasonFor } from "./open.ts";
import { extensionOf, stemOf } from "./paths.ts";
import { unpack } from "./read/archive.ts";
import { mountEntry } from "./read/mount.ts";
import type { Opened } from "./read/reader.ts";
import { ARCHIVES } from "./read/readers.ts";
import { noLayers } from "./read/whole.ts";

const MOST_VALUES = 400;
const LONGEST_VALUE = 80;

export interface Summary {
  datasets: Dataset[];
  unreadable: Unreadable[];
}

/** Describes every dataset in a file. What cannot be read is listed with its reason. */
export async function summarize(engine: Engine, entry: Entry, facts: Facts = {}): Promise<Summary> {
  const summary: Summary = { datasets: [], unreadable: [] };
  const attempt = async (id: string, action: () => Promise<void>) => {
    try {
      await action();
    } catch (error) {
      if (error instanceof Mishap) throw error;
      if (brokeEngine(error)) throw new WebAssembly.RuntimeError(reasonFor(error));
      summary.unreadable.push({ id, path: entry.path, reason: reasonFor(error) });
    }
  };
  await attempt(entry.path, async () => {
    const mounted = await mountEntry(engine, entry);
    const archive = ARCHIVES.includes(extensionOf(mounted));
    const files = archive ? unpack(engine, mounted) : new Map([[entry.path, mounted]]);
    if (files.size === 0) throw new Failure("The archive holds no GIS data or tables. Unpack it to see what it has.");
    for (const [file, path] of files) {
      const fileId = files.size > 1 ? `${entry.path}:${file}` : entry.path;
      await attempt(fileId, async () => {
        const { reader, format } = await readerFor(engine, path);
        const layers = (await reader.layers?.(engine, path, facts)) ?? [undefined];
        if (layers.length === 0) throw noLayers();
        for (const layer of layers) {
          const id = layers.length > 1 ? `${fileId}:${layer}` : fileId;
          const name = layers.length > 1 ? layer! : stemOf(files.size > 1 ? file : entry.path);
          await attempt(id, async () => {
            const opened = await reader.open({ engine, path, layer, name, facts, limit: SAMPLED_ROWS });
            const place = { id, name, path: entry.path, inner: archive ? file : undefined, layer };
            summary.datasets.push({ ...place, format, facts, stamp: stampOf(entry), ...describe(engine, opened) });
          });
        }
      });
    }
  });
  engine.clear();
  return summary;
}

function describe(engine: Engine, { data, whole, needsEncoding }: Opened) {
  const box = whole ? (whole.box ?? sampledBox(data as Layer)) : data.box;
  const { crs } = data;
  const extent = isEmptyBox(box) || (data.kind === "raster" && !data.info.geoTransform) ? undefined : box;
  const bounds = extent && crs && engine.proj.moveBox(extent, crs, engine.proj.wgs84);
  return {
    ...(data.kind === "layer" ? describeLayer(data, (whole ?? data).count) : describeRaster(data)),
    crs: crs && { id: crs.id, name: crs.name, geographic: crs.geographic, unit: crs.unit },
    extent,
    bounds,
    focus: focusOf(engine, data, bounds),
    needsEncoding,
    credit: creditOf(data),
  };
}

function sampledBox(layer: Layer): Box {
  const box = emptyBox();
  let left = SAMPLED_ROWS;
  for (const { wkb } of layer.rows()) {
    if (wkb) extend(box, ...wkbBox(wkb));
    if (--left === 0) break;
  }
  return box;
}

/** The values of a field that has few and short ones, commonest first. */
function fewValues(layer: Layer, field: string): string[] | undefined {
  const counts = new Map<string, number>();
  let left = SAMPLED_ROWS;
  for (const { values } of layer.rows([field], false)) {
    const value = String(values[0] ?? "");
    if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
    if (counts.size > MOST_VALUES || value.length > LONGEST_VALUE) return undefined;
    if (--left === 0) break;
  }
  return [...counts.keys()].toSorted((a, b) => counts.get(b)! - counts.get(a)! || (a < b ? -1 : 1));
}

function describeLayer(layer: Layer, count: number | undefined) {
  const fields = layer.fields.map((field): FieldSummary => {
    if (field.type !== "text") return field;
    const values = fewValues(layer, field.name);
    return values ? { ...field, values } : field;
  });
  return { kind: layer.geometry ? ("vector" as const) : ("table" as const), geometry: layer.geometry, count, fields };
}

function describeRaster(raster: Raster) {
  const { width, height, cell, bands } = raster;
  const single = bands.filter((band) => band.colour !== "Alpha").length === 1;
  const content = raster.hasClasses ? ("classes" as const) : single ? ("surface" as const) : ("image" as const);
  const place = !raster.info.geoTransform && { unplaced: true };
  return { kind: "raster" as const, fields: [], raster: { width, height, cell, bands, content, ...place } };
}
