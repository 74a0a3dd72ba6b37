import type { Layer } from "../../engine/layer.ts";
import { withoutExtension } from "../paths.ts";
import { importLayer } from "./ogr.ts";
import type { Reader } from "./reader.ts";
import { checkEnding, cutShort } from "./whole.ts";

const NEWLINE = 10;

/** Neither of its two files says how long it is, but the attributes have a line for each shape. */
export default {
  open(request) {
    const { disk } = request.engine;
    const attributes = disk.find(`${withoutExtension(request.path)}.mid`);
    checkEnding(disk.file(request.path), /[\r\n]\s*$/);
    if (attributes?.size) checkEnding(attributes, /[\r\n]$/);
    let lines = 0;
    for (const chunk of attributes?.chunks() ?? []) for (const byte of chunk) if (byte === NEWLINE) lines++;
    const opened = importLayer(request);
    if ((opened.whole?.count ?? (opened.data as Layer).count) < lines) throw cutShort();
    return opened;
  },
} satisfies Reader;
