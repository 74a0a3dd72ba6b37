export type Vector = [x: number, y: number, z: number];

const LEAF = 8;

interface Node {
  /** The least x, y and z, then the greatest. */
  box: number[];
  items?: Uint32Array;
  halves?: [Node, Node];
}

export const minus = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const scaled = (a: Vector, by: number): Vector => [a[0] * by, a[1] * by, a[2] * by];

/** `u` times `a` plus `v` times `b`. */
export const blend = (a: Vector, u: number, b: Vector, v: number): Vector => [
  a[0] * u + b[0] * v,
  a[1] * u + b[1] * v,
  a[2] * u + b[2] * v,
];

export const apart = (a: Vector, b: Vector): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);

/** The box around positions that are stored as x, y, z, x, y, z. */
export function boxAround(xyz: ArrayLike<number>, margin = 0): number[] {
  const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let i = 0; i < xyz.length; i++) {
    box[i % 3] = Math.min(box[i % 3]!, xyz[i]! - margin);
    box[3 + (i % 3)] = Math.max(box[3 + (i % 3)]!, xyz[i]! + margin);
  }
  return box;
}

function gap(a: readonly number[], b: readonly number[]): number {
  const x = Math.max(0, a[0]! - b[3]!, b[0]! - a[3]!);
  const y = Math.max(0, a[1]! - b[4]!, b[1]! - a[4]!);
  const z = Math.max(0, a[2]! - b[5]!, b[2]! - a[5]!);
  return Math.sqrt(x * x + y * y + z * z);
}

/** Boxes in space, found by nearness. Unlike a map, space has no edge at the antimeridian and no stretch at the poles. */
export class SpaceTree {
  private readonly root: Node;

  constructor(private readonly boxes: readonly number[][]) {
    this.root = this.build(Uint32Array.from(boxes.keys()));
  }

  /** Visits the boxes within `reach` of one, the nearer tending to come first. Each visit gives the reach from then on. */
  search(box: readonly number[], reach: number, visit: (index: number) => number): void {
    const descend = ({ items, halves }: Node): void => {
      if (items) {
        for (const index of items) if (gap(box, this.boxes[index]!) <= reach) reach = visit(index);
        return;
      }
      const [a, b] = halves!;
      const [toA, toB] = [gap(box, a.box), gap(box, b.box)];
      if (Math.min(toA, toB) <= reach) descend(toA <= toB ? a : b);
      if (Math.max(toA, toB) <= reach) descend(toA <= toB ? b : a);
    };
    descend(this.root);
  }

  private build(items: Uint32Array): Node {
    const { boxes } = this;
    const box = boxAround([]);
    for (const index of items) {
      for (let axis = 0; axis < 3; axis++) {
        box[axis] = Math.min(box[axis]!, boxes[index]![axis]!);
        box[axis + 3] = Math.max(box[axis + 3]!, boxes[index]![axis + 3]!);
      }
    }
    if (items.length <= LEAF) return { box, items };
    const sides = [0, 1, 2].map((axis) => box[axis + 3]! - box[axis]!);
    const longest = sides.indexOf(Math.max(...sides));
    items.sort((a, b) => boxes[a]![longest]! - boxes[b]![longest]!);
    const middle = items.length >> 1;
    return { box, halves: [this.build(items.subarray(0, middle)), this.build(items.subarray(middle))] };
  }
}
