/** Lines and rings as lists of numbered corners, where the same place has the same number in every path. */
export class PathNetwork {
  /** Each corner's x and y. */
  readonly xy: Float64Array;
  /** For each position that was given, its corner. */
  readonly cornerAt: Uint32Array;
  /** The paths, without corners that repeat at once. */
  readonly paths: Uint32Array[] = [];
  /** 1 for a corner where paths end, meet or part. */
  readonly junction: Uint8Array;
  /** The two corners next to one that is no junction. */
  private readonly neighbours: Int32Array;
  private readonly junctionEdges = new Set<number>();

  /** `positions` has the x and y of all the paths in a row, and `ends` the count of positions up to each one's end. */
  constructor(positions: Float64Array, ends: readonly number[]) {
    const order = new Uint32Array(positions.length / 2).map((_, index) => index);
    const compare = (a: number, b: number) =>
      positions[2 * a]! - positions[2 * b]! || positions[2 * a + 1]! - positions[2 * b + 1]!;
    order.sort(compare);
    const xy = new Float64Array(positions.length);
    this.cornerAt = new Uint32Array(order.length);
    let count = 0;
    for (const [rank, index] of order.entries()) {
      if (rank === 0 || compare(order[rank - 1]!, index) !== 0)
        xy.set(positions.subarray(2 * index, 2 * index + 2), 2 * count++);
      this.cornerAt[index] = count - 1;
    }
    this.xy = xy.slice(0, 2 * count);
    this.junction = new Uint8Array(count);
    this.neighbours = new Int32Array(2 * count).fill(-1);
    for (const [index, end] of ends.entries()) {
      const path = this.cornerAt
        .subarray(ends[index - 1] ?? 0, end)
        .filter((corner, at, all) => corner !== all[at - 1]);
      this.paths.push(path);
      this.link(path);
    }
    for (const path of this.paths)
      for (let at = 1; at < path.length; at++)
        if (this.junction[path[at - 1]!] && this.junction[path[at]!])
          this.junctionEdges.add(this.pair(path[at - 1]!, path[at]!));
  }

  /** One number for two corners, in either order. */
  pair(a: number, b: number): number {
    return Math.min(a, b) * this.junction.length + Math.max(a, b);
  }

  hasEdge(a: number, b: number): boolean {
    const beside = (one: number, other: number) =>
      this.neighbours[2 * one] === other || this.neighbours[2 * one + 1] === other;
    return beside(a, b) || beside(b, a) || this.junctionEdges.has(this.pair(a, b));
  }

  private link(path: Uint32Array): void {
    const { junction, neighbours } = this;
    const closed = path.length > 2 && path[0] === path.at(-1);
    if (!closed) junction[path[0]!] = junction[path.at(-1)!] = 1;
    for (let at = closed ? 0 : 1; at < path.length - 1; at++) {
      const [corner, before, after] = [path[at]!, path[at - 1] ?? path.at(-2)!, path[at + 1]!];
      const [low, high] = [Math.min(before, after), Math.max(before, after)];
      if (neighbours[2 * corner] === -1) neighbours.set([low, high], 2 * corner);
      if (low === high || neighbours[2 * corner] !== low || neighbours[2 * corner + 1] !== high) junction[corner] = 1;
    }
  }
}
