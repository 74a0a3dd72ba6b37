import Flatbush from "flatbush";
import type { Box } from "./box.ts";
import type { Shape } from "./shape.ts";

/** Shapes held in memory, found by their boxes. */
export class ShapeIndex<Item extends { shape: Shape }> {
  private readonly tree?: Flatbush;

  constructor(readonly items: readonly Item[]) {
    if (items.length === 0) return;
    this.tree = new Flatbush(items.length);
    for (const { shape } of items) this.tree.add(...shape.box);
    this.tree.finish();
  }

  /** The items whose boxes meet this one, in the order they were given. */
  search(box: Box): Item[] {
    return (this.tree?.search(...box) ?? []).toSorted((a, b) => a - b).map((index) => this.items[index]!);
  }

  intersecting(shape: Shape): Item[] {
    return this.search(shape.box).filter((item) => item.shape.intersects(shape));
  }

  /** The item whose box is nearest on the plane. */
  nearestBox(x: number, y: number): Item | undefined {
    return this.items[this.tree?.neighbors(x, y, 1)[0] ?? -1];
  }
}
