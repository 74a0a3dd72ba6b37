import type { Geometry, Position } from "geojson";
import { Failure } from "../../engine/failure.ts";
import { child, within, type XmlElement } from "./xml.ts";

function position(numbers: readonly string[]): Position {
  const values = numbers.map((number) => (number ? Number(number) : NaN));
  if (values.length < 2 || values.length > 3 || !values.every(Number.isFinite) || Math.abs(values[1]!) > 90) {
    throw new Failure(`"${numbers.join()}" is not a position. Write it as longitude,latitude with decimal points.`);
  }
  return values;
}

function positionsIn(element: XmlElement): Position[] {
  const tuples =
    within(element, "coordinates")[0]
      ?.text.replaceAll(/\s*,\s*/g, ",")
      .match(/\S+/g) ?? [];
  return tuples.map((tuple) => position(tuple.replace(/,$/, "").split(",")));
}

function ring(element: XmlElement): Position[] {
  const positions = positionsIn(element);
  return String(positions[0]) === String(positions.at(-1)) ? positions : [...positions, positions[0]!];
}

function several(parts: Geometry[]): Geometry {
  const { type } = parts[0]!;
  if (!/^(Point|LineString|Polygon)$/.test(type) || parts.some((part) => part.type !== type)) {
    return { type: "GeometryCollection", geometries: parts };
  }
  const coordinates = parts.map((part) => (part as { coordinates: unknown }).coordinates);
  return { type: `Multi${type}`, coordinates } as Geometry;
}

const line = (coordinates: Position[]): Geometry[] => (coordinates[0] ? [{ type: "LineString", coordinates }] : []);

/** The geometry that an element is, if it is one and is not empty. */
function shapesOf(element: XmlElement): Geometry[] {
  switch (element.name) {
    case "Point":
      return positionsIn(element).map((coordinates) => ({ type: "Point", coordinates }));
    case "LineString":
    case "LinearRing":
      return line(positionsIn(element));
    case "Track":
      return line(within(element, "coord").flatMap(({ text }) => (text.trim() ? [position(text.match(/\S+/g)!)] : [])));
    case "Polygon": {
      const outer = child(element, "outerBoundaryIs");
      const holes = within(element, "innerBoundaryIs").flatMap((boundary) => boundary.children);
      const coordinates = outer ? [outer, ...holes].map(ring) : [];
      return coordinates[0]?.[0] ? [{ type: "Polygon", coordinates }] : [];
    }
    case "MultiGeometry":
    case "MultiTrack": {
      const parts = element.children.flatMap(shapesOf);
      return parts.length > 0 ? [several(parts)] : [];
    }
    default:
      return [];
  }
}

export function geometryOf(placemark: XmlElement): Geometry | undefined {
  const parts = placemark.children.flatMap(shapesOf);
  return parts.length > 1 ? several(parts) : parts[0];
}
