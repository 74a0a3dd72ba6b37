import { FILL_OPACITY, type Look, SPECK_RADIUS } from "../look.ts";
import type { Found, Parts } from "./parts.ts";
import { eachMark, type Pixels, type Tile, TILE_PIXELS } from "./tile.ts";

/** A tile is shown at between once and twice its size, so it is drawn at the size in between. */
const SIZE = 1.5 * TILE_PIXELS;
/** A canvas slows down on paths much longer than this many shapes. */
const SHAPES_A_PATH = 64;
/** A carpet of specks lets some of what lies below it through, as the polygons themselves would. */
const SPECK_ALPHA = 190;

/** A picture of a tile that holds too much to be sent as shapes. */
export function canvasTile(parts: Parts, found: readonly Found[], tile: Tile, look: Look, colour: string): Pixels {
  const context = new OffscreenCanvas(SIZE, SIZE).getContext("2d", { willReadFrequently: true })!;
  context.fillStyle = context.strokeStyle = colour;
  context.lineJoin = "bevel";
  const dots = { point: new Dots(look.pointRadius), speck: new Dots(SPECK_RADIUS) };
  let [pen, shapes] = ["line", 0];
  const paint = () => {
    context.globalAlpha = FILL_OPACITY;
    if (pen === "polygon") context.fill();
    // Strokes of one pixel or less take the canvas's fast way, so a finer one is drawn paler instead.
    const width = pen === "polygon" ? look.outlineWidth : look.lineWidth;
    context.lineWidth = Math.max(1, width);
    context.globalAlpha = Math.min(1, width);
    context.stroke();
    context.beginPath();
    shapes = 0;
  };
  eachMark(parts, found, tile, SIZE, (kind, paths) => {
    if (kind === "point" || kind === "speck") return dots[kind].add(paths[0]![0]!, paths[0]![1]!);
    if (kind !== pen || shapes === SHAPES_A_PATH) paint();
    pen = kind;
    shapes++;
    for (const path of paths) {
      context.moveTo(path[0]!, path[1]!);
      for (let i = 2; i < path.length; i += 2) context.lineTo(path[i]!, path[i + 1]!);
    }
  });
  paint();

  const image = context.getImageData(0, 0, SIZE, SIZE);
  dots.speck.stamp(image.data, SPECK_ALPHA);
  dots.point.stamp(image.data, 255);
  // The dots set only how opaque each pixel is. This gives them all the colour.
  context.putImageData(image, 0, 0);
  context.globalAlpha = 1;
  context.globalCompositeOperation = "source-in";
  context.fillRect(0, 0, SIZE, SIZE);
  return context.getImageData(0, 0, SIZE, SIZE).data;
}

/** Dots written straight into pixels, one at most on each: a canvas takes seconds over half a million circles. */
class Dots {
  private readonly reach: number;
  private readonly side: number;
  private readonly centres: number[] = [];
  private readonly taken: Uint8Array;

  constructor(private readonly radius: number) {
    this.reach = Math.ceil(radius - 0.5);
    this.side = SIZE + 2 * this.reach;
    this.taken = new Uint8Array(this.side ** 2);
  }

  add(x: number, y: number): void {
    const column = Math.floor(x) + this.reach;
    const row = Math.floor(y) + this.reach;
    const place = row * this.side + column;
    if (column < 0 || column >= this.side || this.taken[place] !== 0) return;
    this.taken[place] = 1;
    this.centres.push(column - this.reach, row - this.reach);
  }

  stamp(pixels: Pixels, fullAlpha: number): void {
    const { reach, centres } = this;
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = -reach; dx <= reach; dx++) {
        const cover = Math.min(1, this.radius + 0.5 - Math.hypot(dx, dy));
        if (cover <= 0) continue;
        for (let i = 0; i < centres.length; i += 2) {
          const x = centres[i]! + dx;
          const y = centres[i + 1]! + dy;
          if (x < 0 || y < 0 || x >= SIZE || y >= SIZE) continue;
          const alpha = 4 * (y * SIZE + x) + 3;
          pixels[alpha]! += Math.max(0, fullAlpha - pixels[alpha]!) * cover;
        }
      }
    }
  }
}
