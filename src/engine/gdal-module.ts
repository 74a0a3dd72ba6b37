import createModule from "gdal3.js/build/package/gdal3WebAssembly.js";
import type { BlockFile } from "./block-file.ts";

export interface FsNode {
  mode: number;
  contents: Record<string, FsNode>;
  node_ops: Record<string, (...args: never[]) => unknown>;
  stream_ops: Record<string, (...args: never[]) => unknown>;
  usedBytes: number;
  file?: BlockFile;
  opened?: number;
  unlinked?: boolean;
}

/** The part of gdal3.js's raw Emscripten module that Mapsay uses. */
export interface GdalModule {
  ENV: Record<string, string>;
  HEAP32: Int32Array;
  HEAPF64: Float64Array;
  FS: {
    ErrnoError: new (code: number) => Error;
    mkdir(path: string): FsNode;
    mkdirTree(path: string): void;
    create(path: string): FsNode;
    analyzePath(path: string): { object: FsNode | null };
    isDir(mode: number): boolean;
    unlink(path: string): void;
    rmdir(path: string): void;
    readFile(path: string): Uint8Array;
    writeFile(path: string, bytes: Uint8Array): void;
  };
  MEMFS: { createNode(parent: FsNode, name: string, mode: number, device: number): FsNode };
  UTF8ToString(pointer: number): string;
  lengthBytesUTF8(text: string): number;
  stringToUTF8(text: string, pointer: number, size: number): void;
  addFunction(callback: (...args: number[]) => number | void, signature: string): number;
  [name: `_${string}`]: (...args: number[]) => number;
}

const SETTINGS = {
  PROJ_LIB: "/usr/share/proj",
  GDAL_DATA: "/usr/share/gdal",
  GDAL_NUM_THREADS: "0",
  GDAL_CACHEMAX: "64",
  CHECK_DISK_FREE_SPACE: "FALSE",
  CPL_TMPDIR: "/disk",
  OGR_SQLITE_JOURNAL: "OFF",
  OGR_SQLITE_SYNCHRONOUS: "OFF",
  OGR2OGR_USE_ARROW_API: "NO", // It starts a thread, and this build has none.
  OGR_GPKG_NUM_THREADS: "1",
  OGR_GPKG_ALLOW_THREADED_RTREE: "NO",
  OGR_GEOJSON_MAX_OBJ_SIZE: "0",
  GDAL_ERROR_ON_LIBJPEG_WARNING: "TRUE",
  OSM_USE_CUSTOM_INDEXING: "NO",
};

export async function loadGdalModule(files: { wasm: string; data: string }): Promise<GdalModule> {
  const settings = {
    locateFile: (name: string) => (name.endsWith(".wasm") ? files.wasm : files.data),
    // Emscripten turns this object into the module itself.
    preRun: [() => Object.assign((settings as unknown as GdalModule).ENV, SETTINGS)],
    printErr: () => {},
  };
  const module = (await createModule(settings)) as GdalModule;
  module._GDALAllRegister!();
  return module;
}
