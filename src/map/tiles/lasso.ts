import Flatbush from "flatbush";
import type { Position } from "geojson";
import type { Box } from "../../engine/box.ts";
import { onMiddleWorld, squareX, squareY } from "../globe.ts";
import { boxOf, type Segment, segmentsMeet, sideOf } from "../segments.ts";
import { measure } from "./hit.ts";
import type { PartKind } from "./parts.ts";

/** An outline on the map's square, whose edges are straight on the screen. */
export class Lasso {
  readonly box: Box;
  private readonly edges: Segment[];
  private readonly index: Flatbush;

  /** `outline` is in degrees, and need not be closed. */
  constructor(outline: readonly Position[]) {
    const corners = onMiddleWorld(outline).map(([longitude, latitude]) => [squareX(longitude!), squareY(latitude!)]);
    this.edges = corners.map((to, at) => [...corners.at(at - 1)!, ...to] as Segment);
    const index = (this.index = new Flatbush(this.edges.length));
    for (const edge of this.edges) index.add(...boxOf(edge));
    index.finish();
    this.box = [index.minX, index.minY, index.maxX, index.maxY];
  }

  /** Whether it has any place in common with a part that is moved east by `shift` worlds. */
  touches(kind: PartKind, paths: Float64Array[], shift: number): boolean {
    if (this.holds(paths[0]![0]! + shift, paths[0]![1]!)) return true;
    for (const path of paths) {
      for (let i = 2; i < path.length; i += 2) {
        const segment: Segment = [path[i - 2]! + shift, path[i - 1]!, path[i]! + shift, path[i + 1]!];
        if (this.index.search(...boxOf(segment)).some((at) => segmentsMeet(segment, this.edges[at]!))) return true;
      }
    }
    const [x, y] = this.edges[0]!;
    return kind === "polygon" && measure(paths, x - shift, y).inside;
  }

  /** Counts turns, so that what a hand circles twice is still inside. */
  private holds(x: number, y: number): boolean {
    let turns = 0;
    for (const at of this.index.search(x, y, Infinity, y)) {
      const edge = this.edges[at]!;
      const downward = edge[1] <= y;
      if (downward !== edge[3] <= y && sideOf(edge, x, y) > 0 === downward) turns += downward ? 1 : -1;
    }
    return turns !== 0;
  }
}
