import { type Header, ResolvedValueCache, type Source, tileIdToZxy, TileType } from "pmtiles";
import type { Engine } from "../../engine/engine.ts";
import { Failure } from "../../engine/failure.ts";
import { extensionOf } from "../paths.ts";
import { createMbtiles } from "../write/mbtiles-file.ts";
import { userFile } from "./drivers.ts";
import { importLayer } from "./ogr.ts";
import { openRaster } from "./raster.ts";
import type { Reader } from "./reader.ts";
import { checkSqlite, cutShort } from "./whole.ts";

const PICTURES: Partial<Record<TileType, string>> = {
  [TileType.Png]: "png",
  [TileType.Jpeg]: "jpg",
  [TileType.Webp]: "webp",
};

interface Archive {
  source: Source;
  header: Header;
  cache: ResolvedValueCache;
}

async function pmtilesAt(engine: Engine, path: string): Promise<Archive> {
  const file = engine.disk.file(path);
  const source: Source = {
    getKey: () => path,
    getBytes: (offset, length) => Promise.resolve({ data: file.slice(offset, offset + length).buffer }),
  };
  const cache = new ResolvedValueCache();
  const header = await cache.getHeader(source).catch(() => undefined);
  if (!header || file.size < header.tileDataOffset + (header.tileDataLength ?? 0)) throw cutShort();
  if (header.tileType !== TileType.Mvt && !PICTURES[header.tileType]) {
    throw new Failure("Only vector, PNG, JPEG and WebP tiles can be read. Open the data that it was made from.");
  }
  return { source, header, cache };
}

async function holdsVectors(engine: Engine, path: string): Promise<boolean> {
  if (extensionOf(path) === "pmtiles") return (await pmtilesAt(engine, path)).header.tileType === TileType.Mvt;
  checkSqlite(engine.disk.file(path));
  try {
    const format = engine.sqlite.read(path).selectValue("SELECT value FROM metadata WHERE name = 'format'");
    return format === "pbf" || format === "mvt";
  } catch {
    throw cutShort();
  }
}

/** GDAL reads PMTiles only as vectors, so the pictures of the highest zoom are copied to MBTiles. */
async function asMbtiles(engine: Engine, path: string): Promise<string> {
  const { source, header, cache } = await pmtilesAt(engine, path);
  const copy = engine.disk.scratch("tiles.mbtiles");
  const tiles = createMbtiles(engine, copy);
  const visit = async (at: number, size: number): Promise<void> => {
    for (const { tileId, offset, length, runLength } of await cache.getDirectory(source, at, size, header)) {
      if (runLength === 0) await visit(header.leafDirectoryOffset + offset, length);
      const start = header.tileDataOffset + offset;
      for (let id = tileId; id < tileId + runLength; id++) {
        const place = tileIdToZxy(id);
        if (place[0] === header.maxZoom) tiles.add(...place, engine.disk.file(path).slice(start, start + length));
      }
    }
  };
  await visit(header.rootDirectoryOffset, header.rootDirectoryLength);
  const bounds = [header.minLon, header.minLat, header.maxLon, header.maxLat].join();
  tiles.finish({ format: PICTURES[header.tileType]!, bounds, minzoom: header.maxZoom, maxzoom: header.maxZoom });
  return copy;
}

export default {
  async layers(engine, path) {
    if (!(await holdsVectors(engine, path))) return undefined;
    return engine.gdal.vectorInfo(userFile(path), ["-nocount", "-noextent"]).layers.map((layer) => layer.name);
  },

  async open(request) {
    const { engine, path, name, layer } = request;
    if (layer === undefined) {
      const mbtiles = extensionOf(path) === "pmtiles" ? await asMbtiles(engine, path) : path;
      return { data: openRaster({ ...request, path: mbtiles }) };
    }
    engine.report.note(
      `${name} is read from map tiles at their highest zoom. Its shapes are rounded, and one that spans tiles comes ` +
        "as a piece for each, so counts and sums can be too high.",
    );
    return importLayer(request);
  },
} satisfies Reader;
