import type { Engine } from "../../engine/engine.ts";
import { Failure } from "../../engine/failure.ts";
import type { Layer } from "../../engine/layer.ts";
import { squareX, squareY } from "../globe.ts";
import { lookFor } from "../look.ts";
import { type Attributes, type Place, valueText } from "./attributes.ts";
import { canvasTile } from "./canvas-tile.ts";
import { featureAt } from "./hit.ts";
import type { Found, Parts } from "./parts.ts";
import { readParts } from "./read-parts.ts";
import { partsIn, type Pixels, type Tile, TILE_PIXELS } from "./tile.ts";
import { vectorTile } from "./vector-tile.ts";

/** A tile with more parts than this comes as a picture. */
export const MOST_SHAPES = 5000;
const POINTER_PIXELS = 7;

const isCrowded = (found: Found[]) => found.reduce((sum, { ids }) => sum + ids.length, 0) > MOST_SHAPES;

/** The tiles of a vector layer. Each is either shapes or a picture, and the other of the two is empty. */
export class VectorTiles {
  private readonly parts: Parts;

  constructor(
    engine: Engine,
    private readonly layer: Layer,
  ) {
    this.parts = readParts(engine, layer);
    if (this.parts.count === 0 && layer.count > 0) {
      throw new Failure(`No feature of ${layer.name} has a place on the Earth. Check its coordinate system.`);
    }
  }

  get partCount(): number {
    return this.parts.count;
  }

  /** With `fid`, that one feature alone. */
  shapes(tile: Tile, fid?: number): Uint8Array | undefined {
    const found = partsIn(this.parts, tile, fid === undefined ? undefined : (id) => this.parts.fid(id) === fid);
    return fid === undefined && isCrowded(found) ? undefined : vectorTile(this.parts, found, tile);
  }

  picture(tile: Tile, colour: string): Pixels | undefined {
    const found = partsIn(this.parts, tile);
    return isCrowded(found) ? canvasTile(this.parts, found, tile, lookFor(this.partCount), colour) : undefined;
  }

  inspect({ longitude, latitude, zoom }: Place): Attributes | undefined {
    const reach = POINTER_PIXELS / TILE_PIXELS / 2 ** zoom;
    const fid = featureAt(this.parts, squareX(longitude), squareY(latitude), reach);
    if (fid === undefined) return undefined;
    const { fields } = this.layer;
    const names = fields.map(({ name }) => name);
    const { values } = this.layer.row(fid, names)!;
    return { fid, rows: fields.map(({ name, type }, index) => [name, valueText(values[index] ?? null, type)]) };
  }
}
