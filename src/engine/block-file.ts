const BLOCK = 1 << 20;
const CACHED_BLOCKS = 96;
const SPARE_BLOCKS = 32;
/** A read of at least this size, after a leap of at least this many bytes, takes only what it needs. */
const PICK = { size: 8000, leap: BLOCK / 4 };
/** C's buffered reading asks for a little more straight after. */
const READ_AHEAD = 4096;

/** Bytes that can be read without waiting, as GDAL and SQLite demand. */
export interface ByteSource {
  size: number;
  read(start: number, end: number): Uint8Array;
}

/** One big file that takes the blocks which no longer fit in memory. */
export interface Spill {
  read(into: Uint8Array, at: number): void;
  write(bytes: Uint8Array, at: number): void;
  truncate(size: number): void;
}

interface Block {
  file: BlockFile;
  index: number;
  bytes: Uint8Array;
  changed: boolean;
}

/**
 * The memory that all files share. Scratch files spill into slots of a single file, because the browser opens
 * files only asynchronously while GDAL creates them in the middle of a call.
 */
export class BlockCache {
  private readonly recent = new Set<Block>();
  /** Used again, since new memory is slow to get and old memory is given back late. */
  private readonly spare: Uint8Array[] = [];
  private free: number[] = [];
  private slots = 0;

  constructor(
    readonly spill: Spill,
    private readonly capacity = CACHED_BLOCKS,
  ) {}

  touch(block: Block): void {
    this.recent.delete(block);
    this.recent.add(block);
    if (this.recent.size <= this.capacity) return;
    const oldest = this.recent.values().next().value!;
    oldest.file.evict(oldest);
    this.forget(oldest);
  }

  forget(block: Block): void {
    this.recent.delete(block);
    if (!block.file.readOnly && this.spare.length < SPARE_BLOCKS) this.spare.push(block.bytes);
  }

  zeros(): Uint8Array {
    return this.spare.pop()?.fill(0) ?? new Uint8Array(BLOCK);
  }

  takeSlot(): number {
    return this.free.pop() ?? this.slots++;
  }

  returnSlot(slot: number): void {
    if (this.free.push(slot) < this.slots) return;
    this.free = [];
    this.slots = 0;
    this.spill.truncate(0);
  }
}

/** A file read and written in cached blocks: a user's file when it has a source, else a scratch file. */
export class BlockFile {
  size: number;
  private readonly blocks = new Map<number, Block>();
  private readonly slots = new Map<number, number>();
  /** The file whose blocks stand for this one's, up to `count`, until they are written to. */
  private shared?: { file: BlockFile; count: number };
  /** Where the last read ended. */
  private reached = 0;
  private picked: { at: number; bytes: Uint8Array } = { at: 0, bytes: new Uint8Array() };

  constructor(
    private readonly cache: BlockCache,
    private readonly source?: ByteSource,
  ) {
    this.size = source?.size ?? 0;
  }

  get readOnly(): boolean {
    return this.source !== undefined;
  }

  /** Starts an empty file as a copy of a scratch file, which must then stay as it is for as long as this is used. */
  share(file: BlockFile): void {
    this.shared = { file, count: Math.ceil(file.size / BLOCK) };
    this.size = file.size;
  }

  read(into: Uint8Array, at: number): number {
    const length = Math.max(0, Math.min(into.length, this.size - at));
    if (this.pick(into, at, length)) return length;
    this.span(at, length, (index, start, count, done) =>
      into.set(this.bytes(index).subarray(start, start + count), done),
    );
    return length;
  }

  slice(start = 0, end = this.size): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(Math.max(0, Math.min(end, this.size) - start));
    this.read(bytes, start);
    return bytes;
  }

  /** Without copies: each holds only until the next is taken. */
  *borrowed(): Generator<Uint8Array<ArrayBuffer>> {
    const room = new Uint8Array(BLOCK);
    for (let at = 0; at < this.size; at += BLOCK)
      yield this.peek(at / BLOCK, room).subarray(0, this.size - at) as Uint8Array<ArrayBuffer>;
  }

  *chunks(start = 0): Generator<Uint8Array<ArrayBuffer>> {
    for (let at = start; at < this.size; at += BLOCK) yield this.slice(at, at + BLOCK);
  }

  write(bytes: Uint8Array, at = this.size): void {
    if (this.source) throw new Error("An input cannot be written to");
    this.span(at, bytes.length, (index, start, count, done) => {
      const block = this.block(index);
      block.bytes.set(bytes.subarray(done, done + count), start);
      block.changed = true;
    });
    this.size = Math.max(this.size, at + bytes.length);
  }

  truncate(size: number): void {
    const kept = Math.ceil(size / BLOCK);
    // What is cut off must read as zeros if the file grows again.
    if (size < this.size && size % BLOCK) this.write(new Uint8Array(kept * BLOCK - size), size);
    for (const [index, block] of this.blocks) {
      if (index < kept) continue;
      this.cache.forget(block);
      this.blocks.delete(index);
    }
    for (const [index, slot] of this.slots) {
      if (index < kept) continue;
      this.cache.returnSlot(slot);
      this.slots.delete(index);
    }
    if (this.shared) this.shared.count = Math.min(this.shared.count, kept);
    this.size = size;
  }

  evict(block: Block): void {
    if (block.changed) {
      const slot = this.slots.get(block.index) ?? this.cache.takeSlot();
      this.slots.set(block.index, slot);
      this.cache.spill.write(block.bytes, slot * BLOCK);
    }
    this.blocks.delete(block.index);
  }

  /** Spares a reader that leaps through a large input, as for every tenth row of a raster, the blocks around each piece. */
  private pick(into: Uint8Array, at: number, length: number): boolean {
    if (!this.source || this.size <= CACHED_BLOCKS * BLOCK) return false;
    const leaps = at - this.reached >= PICK.leap && length >= PICK.size;
    this.reached = at + length;
    if (leaps && length < BLOCK && !this.blocks.has(Math.floor(at / BLOCK)))
      this.picked = { at, bytes: this.source.read(at, at + length + READ_AHEAD) };
    const start = at - this.picked.at;
    if (start < 0 || start + length > this.picked.bytes.length) return false;
    into.set(this.picked.bytes.subarray(start, start + length));
    return true;
  }

  private span(at: number, length: number, visit: (index: number, start: number, count: number, done: number) => void) {
    for (let done = 0; done < length;) {
      const start = (at + done) % BLOCK;
      const count = Math.min(BLOCK - start, length - done);
      visit(Math.floor((at + done) / BLOCK), start, count, done);
      done += count;
    }
  }

  /** The file that a block is still shared with. */
  private lender(index: number): BlockFile | undefined {
    const isOwn = !this.shared || index >= this.shared.count || this.blocks.has(index) || this.slots.has(index);
    return isOwn ? undefined : this.shared!.file;
  }

  private bytes(index: number): Uint8Array {
    return this.lender(index)?.bytes(index) ?? this.block(index).bytes;
  }

  /** Reads a spilled block past the cache, where it would push out the very blocks that are wanted next. */
  private peek(index: number, room: Uint8Array): Uint8Array {
    const slot = this.blocks.has(index) ? undefined : this.slots.get(index);
    if (slot === undefined) return this.lender(index)?.peek(index, room) ?? this.bytes(index);
    this.cache.spill.read(room, slot * BLOCK);
    return room;
  }

  private block(index: number): Block {
    let block = this.blocks.get(index);
    if (!block) {
      const bytes =
        this.source?.read(index * BLOCK, (index + 1) * BLOCK) ??
        this.lender(index)?.bytes(index).slice() ??
        this.cache.zeros();
      const slot = this.slots.get(index);
      if (slot !== undefined) this.cache.spill.read(bytes, slot * BLOCK);
      block = { file: this, index, bytes, changed: false };
      this.blocks.set(index, block);
    }
    this.cache.touch(block);
    return block;
  }
}
