import { sameCrs } from "../../engine/crs.ts";
import type { Engine } from "../../engine/engine.ts";
import { distinctFields, type Field } from "../../engine/field.ts";
import type { Ground } from "../../engine/ground.ts";
import type { Layer } from "../../engine/layer.ts";
import type { LayerWriter } from "../../engine/layer-writer.ts";
import type { Shape } from "../../engine/shape.ts";
import { ShapeIndex } from "../../engine/shape-index.ts";
import { counted } from "../../engine/wording.ts";
import type { Source } from "../scope.ts";
import { type Loaded, loadShapes } from "./overlay.ts";

/** With more candidates than this, the one shape is the better one to index. */
const FEW = 8;

export type Held = ShapeIndex<Loaded>;

/** The fields of a result that has the attributes of two layers. */
export const fieldsOfBoth = (input: Source, other: Source, ...added: Field[]): Source["fields"] =>
  distinctFields([...input.fields, ...other.fields, ...added]);

/** The features of `other` around `input`, in its system. */
export const holdAround = (engine: Engine, other: Layer, input: Layer): Held =>
  new ShapeIndex(loadShapes(engine, other, input.knownCrs, input.box));

/** The held features that a shape meets, in the order of their file. */
export function meeting(held: Held, shape: Shape): Loaded[] {
  const near = held.search(shape.box);
  return near.filter((item) => (near.length > FEW ? shape.intersects(item.shape) : item.shape.intersects(shape)));
}

/** What two shapes have in common. Nothing is cut where one covers the other. */
export function common(shape: Shape, held: Shape): Shape {
  if (held.covers(shape)) return shape;
  return shape.covers(held) && shape.flat() === shape ? held : shape.intersection(held);
}

/** In metres, how far apart two outlines can be by rounding alone. A change of system bends edges a little. */
export const hairOf = (a: Layer, b: Layer): number => (sameCrs(a.crs, b.crs) ? 0.001 : 0.05);

/** Whether a polygon is, on average, narrower than a hair in its own units. */
export const isSliver = (shape: Shape, hair: number): boolean =>
  shape.dimension === 2 && 2 * shape.planeArea < hair * shape.planeLength;

/** The area or length on the ground, or the number of points. */
export const sizeOf = (shape: Shape, ground: Ground): number =>
  shape.dimension === 2 ? ground.area(shape) : shape.dimension === 1 ? ground.length(shape) : shape.parts().length;

const planeSize = (shape: Shape) =>
  shape.dimension === 2 ? shape.planeArea : shape.dimension === 1 ? shape.planeLength : shape.parts().length;

/** Writes the pieces of an overlay, and says what about them would mislead a total. */
export class Pieces {
  private readonly hair: number;
  private slivers = 0;
  private doubled = 0;

  constructor(
    private readonly engine: Engine,
    private readonly writer: LayerWriter,
    private readonly input: Layer,
    private readonly other: Layer,
  ) {
    this.hair = hairOf(input, other);
  }

  add(piece: Shape | null, fids: (number | null)[]): void {
    if (piece && isSliver(piece, this.hair / this.input.knownCrs.unit)) this.slivers++;
    this.writer.add(piece, fids);
  }

  /** Looks for the same ground twice among the pieces of one feature. */
  compare(pieces: readonly Shape[]): void {
    if (pieces.length < 2) return;
    const total = pieces.reduce((sum, piece) => sum + planeSize(piece), 0);
    if (total > planeSize(this.engine.geos.union(pieces)) * (1 + 1e-6)) this.doubled++;
  }

  finish(cut = this.input): Layer {
    const { report } = this.engine;
    const cutter = cut === this.input ? this.other : this.input;
    if (this.slivers)
      report.note(
        `The result has ${counted(this.slivers, "sliver")} under ${this.hair * 1000} mm wide, where outlines nearly agree.`,
      );
    if (this.doubled)
      report.note(
        `Features of ${cutter.name} overlap or meet on ${counted(this.doubled, "feature")} of ${cut.name}. What lies there is in the result once for each, so totals count it more than once.`,
      );
    return this.writer.finish();
  }
}
