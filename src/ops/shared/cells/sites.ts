/** Points and straight stretches in space, as `inSpace` gives them. A point is a stretch of no length. */
export class Sites {
  count = 0;
  /** For each: where it starts, and the step from there to its end. */
  private numbers = new Float64Array(6 * 1024);

  /** Adds the stretch between two positions of a list of x, y and z. */
  add(xyz: Float64Array, from: number, to = from): void {
    if (6 * this.count === this.numbers.length) {
      const old = this.numbers;
      (this.numbers = new Float64Array(2 * old.length)).set(old);
    }
    for (let axis = 0; axis < 3; axis++) {
      this.numbers[6 * this.count + axis] = xyz[3 * from + axis]!;
      this.numbers[6 * this.count + 3 + axis] = xyz[3 * to + axis]! - xyz[3 * from + axis]!;
    }
    this.count++;
  }

  start(site: number, axis: number): number {
    return this.numbers[6 * site + axis]!;
  }

  /** The square of the straight distance from a place to a site. */
  squared(site: number, x: number, y: number, z: number): number {
    const { numbers } = this;
    const at = 6 * site;
    const a = x - numbers[at]!;
    const b = y - numbers[at + 1]!;
    const c = z - numbers[at + 2]!;
    const u = numbers[at + 3]!;
    const v = numbers[at + 4]!;
    const w = numbers[at + 5]!;
    const along = a * u + b * v + c * w;
    if (along <= 0) return a * a + b * b + c * c;
    const share = Math.min(1, along / (u * u + v * v + w * w));
    return (a - share * u) ** 2 + (b - share * v) ** 2 + (c - share * w) ** 2;
  }

  /** No place on one site is farther than this from any place on the other. */
  span(one: number, other: number): number {
    const { numbers } = this;
    let [between, first, second] = [0, 0, 0];
    for (let axis = 0; axis < 3; axis++) {
      const u = numbers[6 * one + 3 + axis]!;
      const v = numbers[6 * other + 3 + axis]!;
      between += (numbers[6 * one + axis]! + u / 2 - numbers[6 * other + axis]! - v / 2) ** 2;
      first += u * u;
      second += v * v;
    }
    return Math.sqrt(between) + (Math.sqrt(first) + Math.sqrt(second)) / 2;
  }
}

/** Finds the few sites nearest to a place. Of two equally near, the earlier one counts. */
export class Nearest {
  readonly sites: Int32Array;
  /** Their squared distances, nearest first. */
  readonly squares: Float64Array;

  constructor(
    private readonly all: Sites,
    readonly count: number,
  ) {
    this.sites = new Int32Array(count);
    this.squares = new Float64Array(count);
  }

  find(among: Int32Array, x: number, y: number, z: number): void {
    const { sites, squares, count } = this;
    for (let i = 0; i < count; i++) squares[i] = Infinity;
    for (let i = 0; i < among.length; i++) {
      const square = this.all.squared(among[i]!, x, y, z);
      let at = count - 1;
      if (!(square < squares[at]!)) continue;
      for (; at > 0 && squares[at - 1]! > square; at--) {
        squares[at] = squares[at - 1]!;
        sites[at] = sites[at - 1]!;
      }
      squares[at] = square;
      sites[at] = among[i]!;
    }
  }

  /** Drops the sites that cannot be among the nearest for any place within `radius` of this one. */
  readonly narrow = (among: Int32Array, x: number, y: number, z: number, radius: number): Int32Array => {
    if (among.length <= this.count) return among;
    this.find(among, x, y, z);
    const { all, sites } = this;
    const last = this.squares[this.count - 1]!;
    const reach = (Math.sqrt(last) + 2 * radius) ** 2;
    const spread = sites.subarray(1).reduce((most, site) => Math.max(most, all.span(sites[0]!, site)), 0);
    return kept(among, (site) => {
      const square = all.squared(site, x, y, z);
      // A move changes the gap between two squared distances by at most twice its length times the sites' span.
      return square <= reach && square - last <= 2 * radius * (all.span(sites[0]!, site) + spread);
    });
  };
}

/** A typed array's own `filter` is several times slower. */
export function kept(among: Int32Array, test: (site: number) => boolean): Int32Array {
  const some = new Int32Array(among.length);
  let count = 0;
  for (let i = 0; i < among.length; i++) if (test(among[i]!)) some[count++] = among[i]!;
  return some.subarray(0, count);
}
