import Flatbush from "flatbush";
import { type Box, emptyBox, extend } from "../../engine/box.ts";

export const PART_KINDS = ["point", "line", "polygon"] as const;
export type PartKind = (typeof PART_KINDS)[number];

/** Numbers in one growing block: millions of small arrays would take several times the memory. */
class Numbers {
  values = new Float64Array(256);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) {
      const larger = new Float64Array(Math.ceil(1.5 * this.length));
      larger.set(this.values);
      this.values = larger;
    }
    this.values[this.length++] = value;
  }
}

export type Wanted = (id: number) => boolean;

/** Parts that lie in a box once they are moved east by `shift` worlds. */
export interface Found {
  ids: Uint32Array;
  shift: number;
}

/**
 * Every point, line and polygon of a layer on the map's square, indexed by its box. They stay in memory because a row
 * picked from the middle of a file takes milliseconds, and a tile needs thousands.
 */
export class Parts {
  private readonly xy = new Numbers();
  private readonly pathEnds = new Numbers();
  private readonly partEnds = new Numbers();
  private readonly fids = new Numbers();
  private readonly kinds = new Numbers();
  private readonly boxes = new Numbers();
  private index?: Flatbush;

  get count(): number {
    return this.fids.length;
  }

  /** A polygon's first path is its outside. All parts must be added before the first search. */
  add(fid: number, kind: PartKind, paths: readonly number[][]): void {
    const box = emptyBox();
    for (const path of paths) {
      for (let i = 0; i < path.length; i += 2) extend(box, path[i]!, path[i + 1]!);
      for (const value of path) this.xy.push(value);
      this.pathEnds.push(this.xy.length);
    }
    this.partEnds.push(this.pathEnds.length);
    this.fids.push(fid);
    this.kinds.push(PART_KINDS.indexOf(kind));
    for (const side of box) this.boxes.push(side);
  }

  fid(id: number): number {
    return this.fids.values[id]!;
  }

  kind(id: number): PartKind {
    return PART_KINDS[this.kinds.values[id]!]!;
  }

  box(id: number): Box {
    const { values } = this.boxes;
    return [values[4 * id]!, values[4 * id + 1]!, values[4 * id + 2]!, values[4 * id + 3]!];
  }

  paths(id: number): Float64Array[] {
    const ends = this.pathEnds.values;
    const paths = [];
    for (let path = this.partEnds.values[id - 1] ?? 0; path < this.partEnds.values[id]!; path++) {
      paths.push(this.xy.values.subarray(ends[path - 1] ?? 0, ends[path]));
    }
    return paths;
  }

  /** In the order of the file. A part that crosses the antimeridian is found from both sides of it. */
  search([left, top, right, bottom]: Box, wanted?: Wanted): Found[] {
    if (this.count === 0) return [];
    const index = (this.index ??= this.buildIndex());
    return [-1, 0, 1].map((shift) => ({
      shift,
      ids: new Uint32Array(index.search(left - shift, top, right - shift, bottom, wanted)).toSorted(),
    }));
  }

  private buildIndex(): Flatbush {
    const index = new Flatbush(this.count);
    for (let id = 0; id < this.count; id++) index.add(...this.box(id));
    index.finish();
    return index;
  }
}
