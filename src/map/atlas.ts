import type { FeatureCollection, MultiPolygon, Position } from "geojson";
import { feature, mesh } from "topojson-client";
import { unwrapped } from "./globe.ts";

type Topology = Parameters<typeof feature>[0];

function continuous(positions: Position[], ring: boolean): Position[] {
  const path = unwrapped(positions.flat(), ring);
  return Array.from({ length: path.length / 2 }, (_, i) => path.slice(2 * i, 2 * i + 2));
}

/** Land and borders for a flat map. The atlas is drawn on a sphere, and its edges leap across the antimeridian. */
export function flatAtlas(atlas: Topology): FeatureCollection {
  const land = (feature(atlas, atlas.objects.land!) as FeatureCollection<MultiPolygon>).features[0]!.geometry;
  const polygons = land.coordinates.map((rings) =>
    rings
      // Antarctica is stored as a ring around the pole itself, with its coast as the hole.
      .filter((ring) => ring.some(([, latitude]) => latitude! > -89))
      .map((ring) => continuous(ring, true)),
  );
  const borders = mesh(atlas, atlas.objects.countries as never, (a, b) => a !== b).coordinates;
  const geometries = [
    ...polygons.map((coordinates) => ({ type: "Polygon" as const, coordinates })),
    { type: "MultiLineString" as const, coordinates: borders.map((line) => continuous(line, false)) },
  ];
  return {
    type: "FeatureCollection",
    features: geometries.map((geometry) => ({ type: "Feature", properties: {}, geometry })),
  };
}
