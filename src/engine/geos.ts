import type { Geometry } from "geojson";
import type { Box } from "./box.ts";
import { ShapeFailure } from "./failure.ts";
import { Shape } from "./shape.ts";
import { encodeWkb } from "./wkb.ts";
import { polygonWkb } from "./wkb-out.ts";

const MULTIPOINT = 4;
const COLLECTION = 7;
const ISO_FLAVOUR = 2;

interface GeosModule {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  HEAPF64: Float64Array;
  _malloc(size: number): number;
  _free(pointer: number): void;
  UTF8ToString(pointer: number): string;
  [name: `_GEOS${string}`]: (...args: number[]) => number;
}

/** GEOS, with the lifetime of its geometries: each is freed when the `scope` that made it ends, unless kept. */
export class Geos {
  /** Room for the numbers that GEOS returns through a pointer. */
  readonly out: number;
  private readonly reader: number;
  private readonly writer: number;
  private readonly functions = new Map<string, (...args: number[]) => number>();
  private readonly made: Shape[] = [];
  private readonly kept = new Set<Shape>();

  private constructor(
    readonly module: GeosModule,
    private readonly context: number,
    private readonly lastError: () => string,
  ) {
    this.out = module._malloc(32);
    this.reader = this.call("WKBReader_create");
    this.writer = this.call("WKBWriter_create");
    this.call("WKBReader_setFixStructure", this.reader, 1);
    this.call("WKBWriter_setFlavor", this.writer, ISO_FLAVOUR);
  }

  static async load(): Promise<Geos> {
    const { default: init } = await import("geos-wasm");
    let message = "";
    const options = { errorHandler: (text: string) => (message = text), noticeHandler: () => {} };
    const geos = (await init(options as never)) as unknown as { Module: GeosModule; _ctx: number };
    return new Geos(geos.Module, geos._ctx, () => message);
  }

  call(name: string, ...args: number[]): number {
    let action = this.functions.get(name);
    if (!action) this.functions.set(name, (action = this.module[`_GEOS${name}_r`]!));
    return action(this.context, ...args);
  }

  fail(): never {
    throw new ShapeFailure(`A geometry could not be processed (${this.lastError()}). Try repairing the layer first.`);
  }

  /** Calls a function that returns a new geometry. */
  make(name: string, ...args: number[]): Shape {
    return this.attempt(name, ...args) ?? this.fail();
  }

  /** The same for one that may give up. */
  attempt(name: string, ...args: number[]): Shape | undefined {
    const address = this.call(name, ...args);
    return address ? this.made[this.made.push(new Shape(this, address)) - 1] : undefined;
  }

  fromWkb(wkb: Uint8Array): Shape {
    const pointer = this.module._malloc(wkb.length);
    this.module.HEAPU8.set(wkb, pointer);
    try {
      return this.make("WKBReader_read", this.reader, pointer, wkb.length);
    } finally {
      this.module._free(pointer);
    }
  }

  toWkb(shape: Shape, dimensions: number): Uint8Array {
    return polygonWkb(this, shape.pointer) ?? this.written(shape, dimensions);
  }

  private written(shape: Shape, dimensions: number): Uint8Array {
    this.call("WKBWriter_setOutputDimension", this.writer, dimensions);
    const pointer = this.call("WKBWriter_write", this.writer, shape.pointer, this.out) || this.fail();
    const wkb = this.module.HEAPU8.slice(pointer, pointer + this.module.HEAPU32[this.out / 4]!);
    this.call("Free", pointer);
    return wkb;
  }

  from(geometry: Geometry): Shape {
    return this.fromWkb(encodeWkb(geometry));
  }

  point(x: number, y: number): Shape {
    return this.make("Geom_createPointFromXY", x, y);
  }

  rectangle(box: Box): Shape {
    return this.make("Geom_createRectangle", ...box);
  }

  /** Copies shapes into one collection of the given GEOS type. */
  collect(shapes: readonly Shape[], type = COLLECTION): Shape {
    const clones = shapes.map((shape) => this.call("Geom_clone", shape.pointer));
    const list = this.module._malloc(4 * clones.length + 4);
    this.module.HEAPU32.set(clones, list / 4);
    try {
      return this.make("Geom_createCollection", type, list, clones.length);
    } finally {
      this.module._free(list);
    }
  }

  /** Single parts of one dimension, as one multipart shape. */
  multi(parts: readonly Shape[]): Shape {
    return this.collect(parts, MULTIPOINT + parts[0]!.dimension);
  }

  union(shapes: readonly Shape[]): Shape {
    return this.scope(() => this.collect(shapes).derive("UnaryUnion"));
  }

  /** Frees what `action` makes. A shape that it returns passes to the enclosing scope. */
  scope<Result>(action: () => Result): Result {
    const mark = this.made.length;
    let result: Result | undefined;
    try {
      return (result = action());
    } finally {
      this.release(mark, result);
    }
  }

  /** Makes a scope of each turn of a loop over `items`. */
  *scoped<Item>(items: Iterable<Item>): Generator<Item> {
    const mark = this.made.length;
    try {
      for (const item of items) {
        yield item;
        this.release(mark);
      }
    } finally {
      this.release(mark);
    }
  }

  /** Lets a shape outlive its scope, until `clear`. */
  keep(shape: Shape): Shape {
    this.kept.add(shape);
    return shape;
  }

  /** Frees a kept shape whose scope has ended. */
  drop(shape: Shape): void {
    this.kept.delete(shape);
    shape.free();
  }

  clear(): void {
    this.release(0);
    for (const shape of this.kept) shape.free();
    this.kept.clear();
  }

  private release(mark: number, spared?: unknown): void {
    if (this.made.length === mark) return;
    for (const shape of this.made.splice(mark)) {
      if (shape === spared) this.made.push(shape);
      else if (!this.kept.has(shape)) shape.free();
    }
  }
}
