import Flatbush from "flatbush";
import { type Box, emptyBox, extend, grown } from "../../engine/box.ts";
import type { Ground } from "../../engine/ground.ts";
import { radiiAt } from "../../engine/local-frame.ts";
import type { PathNetwork } from "./path-network.ts";

/** A corner this near an edge is taken to lie on it. */
const TOUCH_METRES = 0.01;
const RADIANS = Math.PI / 180;
const [UNSEEN, KEPT, DROPPED] = [0, 1, 2];

/** For each position, the products xx, xy and yy of the ground steps that one unit of x and of y make there. */
function groundScales(ground: Ground, xy: Float64Array): Float32Array {
  const step = 1 / ground.crs.unit;
  const [here, east, north] = [-1, 0, 1].map((axis) => {
    const moved = xy.map((value, index) => (index % 2 === axis ? value + step : value));
    ground.toLonLat(moved);
    return moved;
  }) as [Float64Array, Float64Array, Float64Array];
  const scales = new Float32Array(1.5 * xy.length);
  for (let i = 0; i < xy.length; i += 2) {
    const [across, up] = radiiAt(here[i + 1]!);
    const [from, sin] = [Math.cos(here[i + 1]! * RADIANS), Math.sin(here[i + 1]! * RADIANS)];
    // On the tangent plane, which holds at a pole too.
    const stepTo = (to: Float64Array) => {
      const [turn, latitude] = [(to[i]! - here[i]!) * RADIANS, to[i + 1]! * RADIANS];
      const rise = from * Math.sin(latitude) - sin * Math.cos(latitude) * Math.cos(turn);
      return [(across * Math.cos(latitude) * Math.sin(turn)) / step, (up * rise) / step] as const;
    };
    const [[a, b], [c, d]] = [stepTo(east), stepTo(north)];
    scales.set([a * a + b * b, a * c + b * d, c * c + d * d], 1.5 * i);
  }
  return scales;
}

/**
 * Douglas and Peucker's method on a whole network. A stretch between junctions is thinned once for all the paths that
 * share it, and no shortcut may pass over another corner, so that nothing comes to cross what it did not before.
 */
export class Thinning {
  /** The corners that lie on an edge which does not have them. */
  readonly unmatched = new Set<number>();
  private readonly state: Uint8Array;
  private readonly scales: Float32Array;
  private readonly index: Flatbush;
  private readonly shortcuts = new Set<number>();

  constructor(
    private readonly network: PathNetwork,
    private readonly ground: Ground,
    private readonly metres: number,
  ) {
    const { xy, junction } = network;
    this.state = junction.slice();
    this.scales = groundScales(ground, xy);
    this.index = new Flatbush(junction.length);
    for (let i = 0; i < xy.length; i += 2) this.index.add(xy[i]!, xy[i + 1]!);
    this.index.finish();
  }

  isKept(corner: number): boolean {
    return this.state[corner] === KEPT;
  }

  /** Holds in place every edge that another path's corner lies on, and that corner: moving either would open a gap. */
  holdTouching(): void {
    const { paths, junction } = this.network;
    const owner = new Int32Array(junction.length).fill(-1);
    for (const [number, path] of paths.entries()) {
      for (const corner of path) owner[corner] = number;
      for (let at = 1; at < path.length; at++) {
        const [a, b] = [path[at - 1]!, path[at]!];
        for (const corner of this.cornersNear(path.subarray(at - 1, at + 1))) {
          if (owner[corner] === number || this.gap(corner, a, b) > TOUCH_METRES) continue;
          this.state[corner] = this.state[a] = this.state[b] = KEPT;
          this.unmatched.add(corner);
        }
      }
    }
  }

  run(progress: (share: number) => void): void {
    const { paths } = this.network;
    // A ring that meets nothing needs a corner to start from.
    for (const path of paths) if (!path.some((corner) => this.isKept(corner))) this.state[path[0]!] = KEPT;
    for (const [number, path] of paths.entries()) {
      progress(number / paths.length);
      const first = path.findIndex((corner) => this.isKept(corner));
      const turned = first === 0 ? path : Uint32Array.from([...path.subarray(first), ...path.subarray(1, first + 1)]);
      for (let start = 0, end = 1; end < turned.length; end++) {
        if (!this.isKept(turned[end]!)) continue;
        if (this.state[turned[start + 1]!] === UNSEEN) this.thin(turned.subarray(start, end + 1));
        start = end;
      }
    }
  }

  private thin(whole: Uint32Array): void {
    const waiting = [whole];
    for (let stretch = waiting.pop(); stretch; stretch = waiting.pop()) {
      if (stretch.length < 3) continue;
      const [a, b] = [stretch[0]!, stretch.at(-1)!];
      let [furthest, most] = [1, 0];
      for (let at = 1; at < stretch.length - 1; at++) {
        const gap = this.gap(stretch[at]!, a, b);
        if (gap > most) [furthest, most] = [at, gap];
      }
      if (most <= this.metres && this.isFree(stretch)) {
        this.shortcuts.add(this.network.pair(a, b));
        for (const corner of stretch.subarray(1, -1)) this.state[corner] = DROPPED;
      } else {
        this.state[stretch[furthest]!] = KEPT;
        waiting.push(stretch.subarray(0, furthest + 1), stretch.subarray(furthest));
      }
    }
  }

  /** Whether a straight edge can stand for a stretch without flattening a ring, or meeting or passing another corner. */
  private isFree(stretch: Uint32Array): boolean {
    const { network } = this;
    const [a, b] = [stretch[0]!, stretch.at(-1)!];
    if (a === b || network.hasEdge(a, b) || this.shortcuts.has(network.pair(a, b))) return false;
    const own = new Set(stretch);
    return !this.cornersNear(stretch).some((corner) => {
      if (own.has(corner)) return false;
      const gap = this.gap(corner, a, b);
      return gap < 1e-6 || (gap <= 1.1 * this.metres && this.encloses(stretch, corner));
    });
  }

  private cornersNear(stretch: Uint32Array): number[] {
    const { xy } = this.network;
    const box: Box = emptyBox();
    for (const corner of stretch) extend(box, xy[2 * corner]!, xy[2 * corner + 1]!);
    return this.index.search(...grown(box, TOUCH_METRES / this.ground.crs.unit));
  }

  /** Whether a corner lies between a stretch and its shortcut. */
  private encloses(stretch: Uint32Array, corner: number): boolean {
    const { xy } = this.network;
    const [x, y] = [xy[2 * corner]!, xy[2 * corner + 1]!];
    let inside = false;
    for (let at = 0, from = 2 * stretch.at(-1)!; at < stretch.length; from = 2 * stretch[at++]!) {
      const to = 2 * stretch[at]!;
      if (xy[from + 1]! > y === xy[to + 1]! > y) continue;
      if (x - xy[from]! < ((xy[to]! - xy[from]!) * (y - xy[from + 1]!)) / (xy[to + 1]! - xy[from + 1]!))
        inside = !inside;
    }
    return inside;
  }

  /** Metres on the ground from a corner to the edge from a to b, by the map's scale at that corner. */
  private gap(corner: number, a: number, b: number): number {
    const { xy } = this.network;
    const xx = this.scales[3 * corner]!;
    const cross = this.scales[3 * corner + 1]!;
    const yy = this.scales[3 * corner + 2]!;
    const ex = xy[2 * b]! - xy[2 * a]!;
    const ey = xy[2 * b + 1]! - xy[2 * a + 1]!;
    let x = xy[2 * corner]! - xy[2 * a]!;
    let y = xy[2 * corner + 1]! - xy[2 * a + 1]!;
    const along =
      (xx * x * ex + cross * (x * ey + y * ex) + yy * y * ey) / (xx * ex * ex + 2 * cross * ex * ey + yy * ey * ey);
    const share = Math.min(1, Math.max(0, along || 0));
    x -= share * ex;
    y -= share * ey;
    return Math.sqrt(Math.max(0, xx * x * x + 2 * cross * x * y + yy * y * y));
  }
}
