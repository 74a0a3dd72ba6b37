import { BlockCache, BlockFile, type ByteSource, type Spill } from "./block-file.ts";
import { storageFull } from "./failure.ts";
import type { FsNode, GdalModule } from "./gdal-module.ts";

const ROOT = "/disk";
const IO_ERROR = 29;
const IN_MEMORY = 200e6;

interface Stream {
  node: FsNode;
}

/** The files that the engines share. They hang in GDAL's file system, and SQLite finds them there by path. */
export class Disk {
  /** Why the last read or write failed. The engines themselves see only an error number. */
  fault?: unknown;
  private readonly cache: BlockCache;
  private folders = 0;
  private mounting?: ByteSource;

  constructor(
    private readonly module: GdalModule,
    spill: Spill,
  ) {
    this.cache = new BlockCache(spill);
    this.adoptFolder(module.FS.mkdir(ROOT));
  }

  /** A new, empty folder. */
  folder(): string {
    const path = `${ROOT}/${++this.folders}`;
    this.module.FS.mkdir(path);
    return path;
  }

  /** Every folder made so far and not removed. */
  folderPaths(): string[] {
    return this.list(ROOT).map((name) => `${ROOT}/${name}`);
  }

  /** A free path for a scratch file, alone in its folder. */
  scratch(name: string): string {
    return `${this.folder()}/${name}`;
  }

  /** Makes a file: read-only over a source, or else empty. */
  create(path: string, source?: ByteSource): BlockFile {
    this.module.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.mounting = source;
    try {
      return this.module.FS.create(path).file!;
    } finally {
      this.mounting = undefined;
    }
  }

  /** Writes a small scratch file and gives its path. */
  writeText(name: string, text: string): string {
    const path = this.scratch(name);
    this.create(path).write(new TextEncoder().encode(text));
    return path;
  }

  find(path: string): BlockFile | undefined {
    return this.node(path)?.file;
  }

  file(path: string): BlockFile {
    const file = this.find(path);
    if (!file) throw new Error(`There is no file at ${path}`);
    return file;
  }

  list(folder: string): string[] {
    return Object.keys(this.node(folder)?.contents ?? {});
  }

  /** A copy that outlives the worker. A browser keeps one made from a stream on its disk, and any other in memory, which is quicker. */
  async blob(path: string): Promise<Blob> {
    if (this.file(path).size <= IN_MEMORY)
      return new Blob(Array.from(this.file(path).borrowed(), (bytes) => new Blob([bytes])));
    const chunks = this.file(path).borrowed();
    const stream = new ReadableStream<Uint8Array>({
      pull: (controller) => {
        try {
          const { done, value } = chunks.next();
          if (done) controller.close();
          else controller.enqueue(value.slice());
        } catch (error) {
          controller.error((this.fault = error));
        }
      },
    });
    // The browser gives no reason of its own.
    return new Response(stream).blob().catch(() => Promise.reject(this.fault ?? storageFull()));
  }

  remove(path: string): void {
    const node = this.node(path);
    if (!node) return;
    if (node.file) return this.module.FS.unlink(path);
    for (const name of this.list(path)) this.remove(`${path}/${name}`);
    this.module.FS.rmdir(path);
  }

  /** Removes a scratch file, its sidecars and the folder that `scratch` made for it. */
  discard(path: string): void {
    this.remove(path.slice(0, path.lastIndexOf("/")));
  }

  clear(): void {
    for (const name of this.list(ROOT)) this.remove(`${ROOT}/${name}`);
    this.fault = undefined;
  }

  private node(path: string): FsNode | undefined {
    return this.module.FS.analyzePath(path).object ?? undefined;
  }

  private adoptFolder(folder: FsNode): void {
    const { FS, MEMFS } = this.module;
    folder.node_ops = {
      ...folder.node_ops,
      mknod: (parent: FsNode, name: string, mode: number, device: number) => {
        const node = MEMFS.createNode(parent, name, mode, device);
        if (FS.isDir(mode)) this.adoptFolder(node);
        else this.adoptFile(node, new BlockFile(this.cache, this.mounting));
        return node;
      },
      unlink: (parent: FsNode, name: string) => {
        const node = parent.contents[name]!;
        delete parent.contents[name];
        // Some drivers unlink a temporary file and go on using it.
        node.unlinked = true;
        if (!node.opened) node.file?.truncate(0);
      },
    };
  }

  private adoptFile(node: FsNode, file: BlockFile): void {
    const guard = (action: () => number): number => {
      try {
        return action();
      } catch (error) {
        this.fault = error;
        throw new this.module.FS.ErrnoError(IO_ERROR);
      }
    };
    const view = (heap: Int8Array, offset: number, length: number) =>
      new Uint8Array(heap.buffer, heap.byteOffset + offset, length);
    node.file = file;
    if (file.readOnly) node.mode &= ~0o222;
    Object.defineProperty(node, "usedBytes", { get: () => file.size });
    node.node_ops = {
      ...node.node_ops,
      setattr: (_: FsNode, { size }: { size?: number }) => size === undefined || file.truncate(size),
    };
    node.stream_ops = {
      llseek: node.stream_ops.llseek!,
      open: () => (node.opened = (node.opened ?? 0) + 1),
      close: () => --node.opened! === 0 && node.unlinked && file.truncate(0),
      read: (_: Stream, heap: Int8Array, offset: number, length: number, at: number) =>
        guard(() => file.read(view(heap, offset, length), at)),
      write: (_: Stream, heap: Int8Array, offset: number, length: number, at: number) =>
        guard(() => (file.write(view(heap, offset, length), at), length)),
    };
  }
}
