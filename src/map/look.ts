/** Sizes in screen pixels and opacities that vector and canvas tiles share, so that the two meet without a seam. */
export interface Look {
  pointRadius: number;
  /** The width of the pale ring around a point. */
  pointRim: number;
  lineWidth: number;
  outlineWidth: number;
}

export const FILL_OPACITY = 0.3;
/** A line or polygon too small to have a shape is drawn as a dot of this radius. */
export const SPECK_RADIUS = 1.1;

/** The more features, the finer the pen. */
export function lookFor(count: number): Look {
  if (count > 5000) return { pointRadius: 2, pointRim: 0, lineWidth: 1, outlineWidth: 0.6 };
  if (count > 300) return { pointRadius: 3.25, pointRim: 0.75, lineWidth: 1.5, outlineWidth: 0.9 };
  return { pointRadius: 5, pointRim: 1.5, lineWidth: 2.25, outlineWidth: 1.4 };
}

/** No layer takes this colour. */
export const SELECTION_COLOUR = "#ffc91f";

/** A little bolder than the layer, so that it covers it. */
export function selectionLook(count: number): Look {
  const { pointRadius, lineWidth, outlineWidth } = lookFor(count);
  return {
    pointRadius: pointRadius + 0.75,
    pointRim: 1.25,
    lineWidth: lineWidth + 0.75,
    outlineWidth: outlineWidth + 0.75,
  };
}

export const RASTER_TILE_PIXELS = 256;
