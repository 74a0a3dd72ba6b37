import { extensionOf } from "../paths.ts";

const JSON_DRIVERS = ["GeoJSON", "TopoJSON", "ESRIJSON", "GeoJSONSeq"];

/** GDAL would choose by content, and some of its formats are only pointers to other files. */
const DRIVERS: [extensions: string[], drivers: string[]][] = [
  [["gpkg"], ["GPKG"]],
  [["shp", "dbf"], ["ESRI Shapefile"]],
  [["gdb"], ["OpenFileGDB"]],
  [["geojson", "json", "topojson", "geojsonl", "geojsons", "ndjson", "jsonl"], JSON_DRIVERS],
  [["fgb"], ["FlatGeobuf"]],
  [["gpx"], ["GPX"]],
  [["gml"], ["GML"]],
  [["dxf"], ["DXF"]],
  [["tab", "mif"], ["MapInfo File"]],
  [["ods"], ["ODS"]],
  [["pbf", "osm"], ["OSM"]],
  [["mbtiles"], ["MBTiles"]],
  [["pmtiles"], ["PMTiles"]],
  [["tif", "tiff"], ["GTiff"]],
  [
    ["png", "jpg", "jpeg", "webp"],
    ["PNG", "JPEG", "WEBP"],
  ],
  [["asc"], ["AAIGrid"]],
  [["img"], ["HFA"]],
  [["hgt"], ["SRTMHGT"]],
];

export interface UserFile {
  path: string;
  options: readonly string[];
  drivers: readonly string[];
}

/** A user's file for GDAL, with the only drivers that its ending calls for. */
export function userFile(path: string, options: readonly string[] = []): UserFile {
  const extension = path.startsWith("GPKG:") ? "gpkg" : extensionOf(path);
  return { path, options, drivers: DRIVERS.find(([extensions]) => extensions.includes(extension))![1] };
}
