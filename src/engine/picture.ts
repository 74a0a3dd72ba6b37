import { type Box } from "./box.ts";
import { WEB_MERCATOR } from "./crs.ts";
import type { Engine } from "./engine.ts";
import { messageOf } from "./failure.ts";
import type { Raster } from "./raster.ts";

/** Half the width of the Web Mercator world, in metres. */
export const MERCATOR_REACH = 20_037_508.342789244;

type Colour = readonly number[];

/** From low to high. Lightness rises all the way, so it reads in grey and to colour-blind eyes. */
const RAMP: Colour[] = [
  [32, 62, 92],
  [38, 120, 122],
  [118, 168, 110],
  [219, 204, 135],
  [252, 247, 232],
];

const CLASS_COLOURS: Colour[] = [
  [68, 119, 170],
  [238, 102, 119],
  [34, 136, 51],
  [204, 187, 68],
  [102, 204, 238],
  [170, 51, 119],
  [238, 153, 68],
  [136, 204, 153],
  [136, 102, 68],
  [170, 153, 221],
  [0, 102, 102],
  [187, 187, 187],
];

export function tileBox(zoom: number, column: number, row: number, across = 1): Box {
  const side = (2 * MERCATOR_REACH) / 2 ** zoom;
  const [west, north] = [column * side - MERCATOR_REACH, MERCATOR_REACH - row * side];
  return [west, north - across * side, west + across * side, north];
}

/** The values between which 96% of a band lies, so that a few extremes do not wash out the rest. */
function stretchOf(raster: Raster, band: number): [number, number] {
  const values = raster.sample(band).toSorted();
  const at = (share: number) => values[Math.floor(share * (values.length - 1))] ?? 0;
  return at(0.02) < at(0.98) ? [at(0.02), at(0.98)] : [at(0), Math.max(at(1), at(0) + 1e-9)];
}

/** A raster in colours: its own palette, a colour for each class, a ramp, or its first three bands. */
export class Picture {
  /** How the colours were chosen, for the user. */
  readonly method: string;
  private readonly bands: number[];
  private readonly paint: (values: readonly number[]) => Colour;

  constructor(
    private readonly engine: Engine,
    private readonly raster: Raster,
  ) {
    const { bands, info } = raster;
    const palette = info.bands[0]!.colorTable?.entries;
    const colours = ["Red", "Green", "Blue"].map((colour) => bands.findIndex((band) => band.colour === colour) + 1);
    this.bands = [1];
    if (palette) {
      this.method = "its own palette";
      this.paint = ([value]) => palette[value!] ?? [0, 0, 0];
    } else if (raster.hasClasses) {
      const classes = [...new Set(raster.sample(1).toSorted())];
      this.method = "a colour for each class";
      const rank = (value: number) => (classes.includes(value) ? classes.indexOf(value) : Math.abs(Math.round(value)));
      this.paint = ([value]) => CLASS_COLOURS[rank(value!) % CLASS_COLOURS.length]!;
    } else if (bands.length >= 3) {
      this.bands = colours.includes(0) ? [1, 2, 3] : colours;
      const ranges = this.bands.map((band) => (bands[0]!.type === "Byte" ? [0, 255] : stretchOf(raster, band)));
      this.method = `bands ${this.bands.join(", ")} as red, green and blue`;
      this.paint = (values) => ranges.map(([low, high], i) => (255 * (values[i]! - low!)) / (high! - low!));
    } else {
      const [low, high] = stretchOf(raster, 1);
      // An 8-bit band is a picture already, such as a hillshade or a scan.
      const grey = bands[0]!.type === "Byte";
      const shades = Array.from({ length: 256 }, (_, level) => (grey ? [level, level, level] : rampAt(level / 255)));
      this.method = `${grey ? "shades of grey" : "a ramp from dark to light"} between ${+low.toPrecision(4)} and ${+high.toPrecision(4)}`;
      this.paint = ([value]) => shades[Math.max(0, Math.min(255, Math.round((255 * (value! - low)) / (high - low))))]!;
    }
  }

  /**
   * Red, green, blue and alpha for a square of Web Mercator, or undefined where the raster has nothing. `source` may
   * be a smaller copy of the raster.
   */
  render(box: Box, size: number, source = this.raster): Uint8ClampedArray<ArrayBuffer> | undefined {
    const { disk, gdal } = this.engine;
    const path = disk.scratch("picture.bin");
    const pixels = size * size;
    const cells = new Float32Array((this.bands.length + 1) * pixels);
    try {
      const form = ["-of", "ENVI", "-co", "INTERLEAVE=BSQ", "-ot", "Float32", "-dstalpha", "-dstnodata", "None"];
      const square = ["-t_srs", WEB_MERCATOR, "-te", ...box, "-ts", size, size, "-wo", "DST_ALPHA_MAX=255"];
      const resampling = ["-r", this.raster.hasClasses ? "near" : "bilinear"];
      gdal.warp([source.path], path, [
        ...form,
        ...square,
        ...resampling,
        ...this.bands.flatMap((band) => ["-b", band]),
      ]);
      disk.file(path).read(new Uint8Array(cells.buffer), 0);
    } catch (error) {
      // The square lies beyond the horizon of the raster's projection, as half the Earth does for a satellite's view.
      if (/Too many points .* failed to transform/.test(messageOf(error))) return undefined;
      throw error;
    } finally {
      disk.discard(path);
    }
    const rgba = new Uint8ClampedArray(4 * pixels);
    const values = this.bands.map(() => 0);
    let drawn = false;
    for (let pixel = 0; pixel < pixels; pixel++) {
      const alpha = cells[values.length * pixels + pixel]!;
      if (alpha === 0 || Number.isNaN(cells[pixel])) continue;
      for (let band = 0; band < values.length; band++) values[band] = cells[band * pixels + pixel]!;
      const colour = this.paint(values);
      for (let channel = 0; channel < 3; channel++) rgba[4 * pixel + channel] = colour[channel]!;
      rgba[4 * pixel + 3] = Math.min(alpha, colour[3] ?? 255);
      drawn = true;
    }
    return drawn ? rgba : undefined;
  }
}

function rampAt(share: number): Colour {
  const place = share * (RAMP.length - 1);
  const index = Math.min(Math.floor(place), RAMP.length - 2);
  return RAMP[index]!.map((from, channel) => from + (RAMP[index + 1]![channel]! - from) * (place - index));
}
