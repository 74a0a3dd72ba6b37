import type { BlockFile } from "../../engine/block-file.ts";
import { Failure } from "../../engine/failure.ts";
import { withoutExtension } from "../paths.ts";
import { userFile } from "./drivers.ts";
import { importLayer } from "./ogr.ts";
import type { Reader } from "./reader.ts";
import { isUtf8, PROVISIONAL_ENCODING } from "./text.ts";
import { cutShort, viewOf } from "./whole.ts";

const header = (file: BlockFile) => viewOf(file, 0, 32);

/** GDAL reads some cut files as shorter layers, so the sizes that the headers promise are checked first. */
function checkWhole(extension: string, file: BlockFile): void {
  const promised = () =>
    extension === "dbf"
      ? header(file).getUint16(8, true) + header(file).getUint32(4, true) * header(file).getUint16(10, true)
      : 2 * header(file).getUint32(24);
  if (file.size < 32 || file.size < promised()) throw cutShort(`Its .${extension} file`);
}

export default {
  open(request) {
    const { engine, path, facts, name } = request;
    const part = (extension: string) => engine.disk.find(`${withoutExtension(path)}.${extension}`);
    if (path.endsWith(".shp") && !part("shx")) {
      throw new Failure("Its .shx file is missing. Put all the parts of the shapefile in one folder.");
    }
    for (const extension of ["shp", "shx", "dbf"]) if (part(extension)) checkWhole(extension, part(extension)!);
    const table = part("dbf");
    if (!table) engine.report.note(`${name} has no .dbf file beside it, so it has no attributes.`);
    const declared = engine.gdal.vectorInfo(userFile(path), ["-mdd", "all"]).layers[0]?.metadata?.SHAPEFILE
      ?.SOURCE_ENCODING;
    const unstated = !facts.encoding && !declared;
    const needsEncoding = unstated && table !== undefined && !isUtf8(table, header(table).getUint16(8, true));
    // Files that claim Latin-1 come from Windows, whose code page has letters where Latin-1 has control codes.
    const encoding = facts.encoding ?? (needsEncoding || declared === "ISO-8859-1" ? PROVISIONAL_ENCODING : undefined);
    return { ...importLayer(request, encoding ? [`ENCODING=${encoding.toUpperCase()}`] : []), needsEncoding };
  },
} satisfies Reader;
