import type { Geometry, Position } from "geojson";
import { distinctFields, isNumeric, type Value } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { pathsOf } from "../../engine/wkb.ts";
import { listed } from "../../engine/wording.ts";
import { fitted, NO_BINARY, NO_CONTROL_CODES, NO_INFINITY } from "./fit.ts";
import type { WriteRequest } from "./writers.ts";
import { element, featuresInDegrees, textFieldAt, xmlFile } from "./xml-file.ts";

/** The texts that devices show, in the order that the format demands, and the fields that fill them. */
const TEXTS = { name: /^name$/i, cmt: /^(cmt|comment)$/i, desc: /^(desc|description)$/i };

/** GPX allows no exponent. */
const decimal = (value: number) => (String(value).includes("e") ? value.toFixed(20) : String(value));

const place = ([x = 0, y = 0]: Position) =>
  `lat="${decimal(y)}" lon="${decimal(x >= -180 && x < 180 ? x : ((x + 540) % 360) - 180)}"`;

const height = (value: Value | undefined) => element("ele", typeof value === "number" ? decimal(value) : value);

const isPoint = (path: Position[]) => path.length === 1;

/** Points become waypoints, and lines and outlines tracks. GDAL's writer takes no polygons and no mixed layers. */
export function writeGpx({ engine, data, path }: WriteRequest<Layer>): void {
  const layer = fitted(engine, data, "GPX", [NO_BINARY, NO_INFINITY, NO_CONTROL_CODES], { required: true });
  const { fields } = layer;
  const texts = Object.entries(TEXTS).map(([tag, names]) => [tag, textFieldAt(fields, names)] as const);
  const ofPoints = layer.geometry === "point";
  const elevation = fields.findIndex((field) => ofPoints && isNumeric(field) && /^ele$/i.test(field.name));
  const time = fields.findIndex((field) => ofPoints && field.type === "datetime" && /^time$/i.test(field.name));
  const shown = [elevation, time, ...texts.map(([, index]) => index)];
  const extras = distinctFields(
    fields
      .map(({ name, type }, index) => ({
        name: name.replaceAll(/[^A-Za-z\dÀ-ÖØ-öø-˿Ͱ-ͽΆ-῿ぁ-힣]/g, "_").replace(/^(?=\d|$)/, "_"),
        type,
        index,
      }))
      .filter(({ index }) => !shown.includes(index)),
  );
  const details = (values: Value[]) => {
    const extensions = extras.map(({ name, index }) => element(`ogr:${name}`, values[index])).join("");
    return (
      texts.map(([tag, index]) => element(tag, values[index])).join("") +
      (extensions && `<extensions>${extensions}</extensions>`)
    );
  };
  const put = xmlFile(engine, path);
  put(
    '<gpx version="1.1" creator="Mapsay" xmlns="http://www.topografix.com/GPX/1/1" xmlns:ogr="http://osgeo.org/gdal">',
  );
  const types = new Set<Geometry["type"]>();
  // All waypoints must come before the first track.
  for (const [geometry, values] of ofPoints || layer.geometry === "mixed" ? featuresInDegrees(engine, layer) : []) {
    const points = pathsOf(geometry!).filter(isPoint).flat();
    if (points.length > 1) types.add("MultiPoint");
    for (const position of points) {
      const head = height(values[elevation] ?? position[2]) + element("time", values[time]);
      put(`<wpt ${place(position)}>${head}${details(values)}</wpt>`);
    }
  }
  for (const [geometry, values] of ofPoints ? [] : featuresInDegrees(engine, layer)) {
    if (geometry!.type.endsWith("Polygon")) types.add("Polygon");
    const segments = pathsOf(geometry!)
      .filter((positions) => !isPoint(positions))
      .map((positions) => positions.map((position) => `<trkpt ${place(position)}>${height(position[2])}</trkpt>`));
    if (segments[0])
      put(`<trk>${details(values)}${segments.map((points) => `<trkseg>${points.join("\n")}</trkseg>`).join("")}</trk>`);
  }
  put("</gpx>");

  const { report } = engine;
  if (types.has("Polygon")) report.note("GPX holds no polygons, so their outlines are saved as tracks.");
  if (types.has("MultiPoint")) report.note("GPX has no groups of points, so each point is a waypoint of its own.");
  if (extras.length === 0) return;
  const labels = extras.map(
    ({ name, index }) => fields[index]!.name + (name === fields[index]!.name ? "" : ` (as ${name})`),
  );
  report.note(
    `GPX has no place for ${listed(labels)} but its extensions, which have no types and which most devices ignore.`,
  );
}
