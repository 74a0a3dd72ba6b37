import type { Geometry } from "geojson";
import { type Box, emptyBox, longSide } from "./box.ts";
import { ShapeFailure } from "./failure.ts";
import type { Geos } from "./geos.ts";
import { QUADRANT_SEGMENTS } from "./plain-buffer.ts";
import { decodeWkb, type Move, moveWkb } from "./wkb.ts";

/** GEOS's type numbers for multipoint, multiline and multipolygon, by dimension. */
const MULTI = [4, 5, 6];
const STRUCTURE_METHOD = 1;
/** A step is about a kilometre, so only a damaged coordinate makes a shape wider. It would take for ever. */
const WIDEST_IN_STEPS = 500_000;

/** One GEOS geometry, on a plane. `Ground` has the measures that are true on the Earth. */
export class Shape {
  private preparedAddress = 0;

  constructor(
    private readonly geos: Geos,
    private address: number,
  ) {}

  get pointer(): number {
    if (!this.address) throw new Error("A shape was used after its scope ended");
    return this.address;
  }

  /** 0 for points, 1 for lines, 2 for polygons. */
  get dimension(): number {
    return this.geos.call("Geom_getDimensions", this.pointer);
  }

  get isEmpty(): boolean {
    return this.test("isEmpty", this.pointer);
  }

  get isValid(): boolean {
    return this.geos.call("isValid", this.pointer) === 1;
  }

  /** False for a line that crosses or retraces itself. */
  get isSimple(): boolean {
    return this.test("isSimple", this.pointer);
  }

  get box(): Box {
    const { out, module } = this.geos;
    if (this.isEmpty) return emptyBox();
    this.geos.call("Geom_getExtent", this.pointer, out, out + 8, out + 16, out + 24);
    const heap = module.HEAPF64;
    return [heap[out / 8]!, heap[out / 8 + 1]!, heap[out / 8 + 2]!, heap[out / 8 + 3]!];
  }

  get planeArea(): number {
    return this.measure("Area", this.pointer);
  }

  get planeLength(): number {
    return this.measure("Length", this.pointer);
  }

  wkb(dimensions = 3): Uint8Array {
    return this.geos.toWkb(this, dimensions);
  }

  geometry(): Geometry {
    return decodeWkb(this.wkb());
  }

  /** Any GEOS function that takes this geometry first and makes a new one. */
  derive(name: string, ...args: number[]): Shape {
    return this.geos.make(name, this.pointer, ...args);
  }

  moved(move: Move): Shape {
    return this.geos.fromWkb(moveWkb(this.wkb(), move));
  }

  /** Without Z, so that an overlay does not lend heights to the other layer. */
  flat(): Shape {
    return this.test("HasZ", this.pointer) ? this.geos.fromWkb(this.wkb(2)) : this;
  }

  /** Keeps every lobe of a self-crossing outline, and the whole of overlapping parts. */
  repaired(): Shape {
    if (this.isValid) return this;
    const settings = this.geos.call("MakeValidParams_create");
    this.geos.call("MakeValidParams_setMethod", settings, STRUCTURE_METHOD);
    this.geos.call("MakeValidParams_setKeepCollapsed", settings, 0);
    try {
      return this.derive("MakeValidWithParams", settings);
    } finally {
      this.geos.call("MakeValidParams_destroy", settings);
    }
  }

  densified(step: number): Shape {
    if (this.dimension === 0 || this.planeLength <= step) return this;
    if (!(longSide(this.box) <= WIDEST_IN_STEPS * step))
      throw new ShapeFailure("A geometry could not be processed, as it reaches far off the Earth. Mend or remove it.");
    return this.derive("Densify", step);
  }

  buffer(distance: number): Shape {
    return this.derive("Buffer", distance, QUADRANT_SEGMENTS);
  }

  intersection(other: Shape): Shape {
    return this.derive("Intersection", other.pointer);
  }

  difference(other: Shape): Shape {
    return this.derive("Difference", other.pointer);
  }

  /** The single points, lines and polygons in it. */
  parts(): Shape[] {
    if (this.geos.call("GeomTypeId", this.pointer) < MULTI[0]!) return this.isEmpty ? [] : [this];
    return Array.from({ length: this.geos.call("GetNumGeometries", this.pointer) }, (_, index) =>
      this.geos.make("Geom_clone", this.geos.call("GetGeometryN", this.pointer, index)).parts(),
    ).flat();
  }

  /** The parts of one dimension, or null. An overlay of polygons that only touch leaves lines, for one. */
  only(dimension: number): Shape | null {
    const type = this.geos.call("GeomTypeId", this.pointer);
    if (type <= MULTI[2]!) return this.dimension === dimension && !this.isEmpty ? this : null;
    const parts = this.parts().filter((part) => part.dimension === dimension);
    return parts.length > 1 ? this.geos.multi(parts) : (parts[0] ?? null);
  }

  // These index this shape on first use, so call them on the one that is tested many times.

  intersects(other: Shape): boolean {
    return this.test("PreparedIntersects", this.prepared, other.pointer);
  }

  covers(other: Shape): boolean {
    return this.test("PreparedCovers", this.prepared, other.pointer);
  }

  touches(other: Shape): boolean {
    return this.test("PreparedTouches", this.prepared, other.pointer);
  }

  planeDistance(other: Shape): number {
    return this.measure("PreparedDistance", this.prepared, other.pointer);
  }

  free(): void {
    if (this.preparedAddress) this.geos.call("PreparedGeom_destroy", this.preparedAddress);
    this.geos.call("Geom_destroy", this.pointer);
    this.address = this.preparedAddress = 0;
  }

  private get prepared(): number {
    return (this.preparedAddress ||= this.geos.call("Prepare", this.pointer) || this.geos.fail());
  }

  private test(name: string, ...pointers: number[]): boolean {
    const answer = this.geos.call(name, ...pointers);
    return answer === 2 ? this.geos.fail() : answer === 1;
  }

  private measure(name: string, ...pointers: number[]): number {
    if (this.geos.call(name, ...pointers, this.geos.out) !== 1) this.geos.fail();
    return this.geos.module.HEAPF64[this.geos.out / 8]!;
  }
}
