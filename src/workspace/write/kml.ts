import type { Geometry, Position } from "geojson";
import type { FieldType } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { stemOf } from "../paths.ts";
import { asText, fitted, NO_BINARY, NO_CONTROL_CODES, NO_INFINITY } from "./fit.ts";
import type { WriteRequest } from "./writers.ts";
import { element, escaped, featuresInDegrees, textFieldAt, xmlFile } from "./xml-file.ts";

const TYPES: Partial<Record<FieldType, string>> = { integer: "int", real: "double", boolean: "bool" };

const LIMITS = [
  NO_BINARY,
  NO_INFINITY,
  NO_CONTROL_CODES,
  asText("date", "dates"),
  asText("datetime", "times"),
  // Other programs would cut them to 32 bits.
  asText("integer", "whole numbers over two billion", (value) => Math.abs(Number(value)) >= 2 ** 31),
];

/** Outlines with a light fill. Google Earth would paint polygons solid white. */
const STYLE =
  '<Style id="plain"><LineStyle><color>ff1e5ae6</color><width>2</width></LineStyle><PolyStyle><color>401e5ae6</color></PolyStyle></Style>';

const coordinates = (positions: Position[]) => `<coordinates>${positions.join(" ")}</coordinates>`;

function shape(geometry: Geometry): string {
  switch (geometry.type) {
    case "Point":
      return `<Point>${coordinates([geometry.coordinates])}</Point>`;
    case "LineString":
      return `<LineString><tessellate>1</tessellate>${coordinates(geometry.coordinates)}</LineString>`;
    case "Polygon": {
      const rings = geometry.coordinates.map((ring, index) => {
        const side = index === 0 ? "outerBoundaryIs" : "innerBoundaryIs";
        return `<${side}><LinearRing>${coordinates(ring)}</LinearRing></${side}>`;
      });
      return `<Polygon>${rings.join("")}</Polygon>`;
    }
    case "GeometryCollection":
      return `<MultiGeometry>${geometry.geometries.map(shape).join("")}</MultiGeometry>`;
    default: {
      const type = geometry.type.replace("Multi", "");
      const geometries = geometry.coordinates.map((part) => ({ type, coordinates: part }) as Geometry);
      return shape({ type: "GeometryCollection", geometries });
    }
  }
}

/** GDAL's own writer saves every whole number of a GeoPackage as text. */
export function writeKml({ engine, data, path }: WriteRequest<Layer>): void {
  const layer = fitted(engine, data, "KML", LIMITS);
  const names = layer.fields.map((field) => escaped(field.name));
  const [label, about] = [/^name$/i, /^description$/i].map((pattern) => textFieldAt(layer.fields, pattern));
  const put = xmlFile(engine, path);
  put(`<kml xmlns="http://www.opengis.net/kml/2.2"><Document>${element("name", stemOf(path))}${STYLE}`);
  put(`<Schema name="${escaped(stemOf(path))}" id="fields">`);
  for (const [index, { type }] of layer.fields.entries()) {
    put(`<SimpleField name="${names[index]}" type="${TYPES[type] ?? "string"}"/>`);
  }
  put("</Schema>");
  for (const [geometry, values] of featuresInDegrees(engine, layer)) {
    const cells = values.map((value, index) =>
      value === null ? "" : `<SimpleData name="${names[index]}">${escaped(String(value))}</SimpleData>`,
    );
    put(
      `<Placemark>${element("name", values[label!])}${element("description", values[about!])}<styleUrl>#plain</styleUrl>`,
    );
    put(`<ExtendedData><SchemaData schemaUrl="#fields">${cells.join("")}</SchemaData></ExtendedData>`);
    put(`${geometry ? shape(geometry) : ""}</Placemark>`);
  }
  put("</Document></kml>");
}
