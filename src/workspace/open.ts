import type { Data, Engine } from "../engine/engine.ts";
import { Failure, messageOf } from "../engine/failure.ts";
import { GdalFailure } from "../engine/gdal.ts";
import type { Input } from "./dataset.ts";
import { extensionOf } from "./paths.ts";
import { unpack } from "./read/archive.ts";
import { mountEntry } from "./read/mount.ts";
import type { Reader } from "./read/reader.ts";
import { readFormatOf, UNREADABLE } from "./read/readers.ts";

export async function readerFor(path: string): Promise<{ reader: Reader; format: string }> {
  const format = readFormatOf(path);
  if (!format)
    throw new Failure(UNREADABLE[extensionOf(path)] ?? "It is an archive inside an archive. Unpack it first.");
  return { reader: (await format.load()).default, format: format.label };
}

/** Why a file cannot be read, and what to try. */
export function reasonFor(error: unknown): string {
  if (!(error instanceof GdalFailure)) return messageOf(error);
  const detail = /not recognized as/.test(error.message) ? "" : ` (${error.message.replace(/\.$/, "")})`;
  return `It is damaged, cut short or not what its ending promises${detail}. Save it again from the program that made it.`;
}

/** Opens a whole dataset for work. */
export async function openDataset(engine: Engine, { dataset, entry }: Input): Promise<Data> {
  try {
    const mounted = await mountEntry(engine, entry);
    const path = dataset.inner ? unpack(engine, mounted, dataset.inner).get(dataset.inner)! : mounted;
    const { reader } = await readerFor(path);
    const { layer, name, facts } = dataset;
    const { data } = await reader.open({ engine, path, layer, name, facts });
    if (facts.crs && data.crs) engine.report.note(`Took ${name} to be in ${data.crs.name}, as you said.`);
    if (facts.encoding) engine.report.note(`Read the text of ${name} as ${facts.encoding}, as you said.`);
    data.origin = { id: dataset.id, fidOf: (fid) => fid };
    return data;
  } catch (error) {
    throw new Failure(`${dataset.id} could not be read. ${reasonFor(error)}`, { cause: error });
  }
}
