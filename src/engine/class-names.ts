import type { Engine } from "./engine.ts";
import type { Raster } from "./raster.ts";

/** GDAL lists names by code from zero, so a larger code cannot have one. */
const LARGEST_CODE = 65_535;

/** The same raster with names for the codes in its first band. They stay with it when it is clipped or warped. */
export function withClassNames(engine: Engine, raster: Raster, names: ReadonlyMap<number, string>): Raster {
  const codes = [...names.keys()].filter((code) => Number.isInteger(code) && code >= 0 && code <= LARGEST_CODE);
  if (codes.length === 0) return raster;
  const categories = Array.from({ length: Math.max(...codes) + 1 }, (_, code) => {
    const name = (names.get(code) ?? "").replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return `<Category>${name}</Category>`;
  });
  const { path } = raster.view([]);
  const text = new TextDecoder()
    .decode(engine.disk.file(path).slice())
    .replace(/<CategoryNames>.*?<\/CategoryNames>/s, "")
    .replace(/<VRTRasterBand[^>]*>/, (tag) => `${tag}<CategoryNames>${categories.join("")}</CategoryNames>`);
  return engine.openRaster(engine.disk.writeText("named.vrt", text), raster.name);
}
