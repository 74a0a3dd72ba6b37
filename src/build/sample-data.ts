import { readFileSync } from "node:fs";
import { feature } from "topojson-client";
import type { GeometryCollection, Topology } from "topojson-specification";
import type { Plugin } from "vite";

const PACKAGE = new URL("../../node_modules/vega-datasets/", import.meta.url);

const SAMPLES = [
  { file: "boroughs.geojson", source: "londonBoroughs.json", field: "name" },
  { file: "tube_lines.geojson", source: "londonTubeLines.json", field: "line" },
];

interface Resource {
  path: string;
  title: string;
  description: string;
  licenses: { title: string; path: string }[];
  sources: { title: string; path: string }[];
}

/** Provides `sample/` in the build and on the dev server. */
export function sampleData(): Plugin {
  return {
    name: "mapsay:sample-data",
    configureServer(server) {
      for (const [path, text] of sampleFiles()) {
        server.middlewares.use(`/${path}`, (_request, response) => response.end(text));
      }
    },
    generateBundle() {
      for (const [fileName, source] of sampleFiles()) this.emitFile({ type: "asset", fileName, source });
    },
  };
}

/** The text of each sample file, by its path in the app. */
export function sampleFiles(): Map<string, string> {
  const files = new Map(SAMPLES.map(({ file, source, field }) => [`sample/${file}`, toGeoJson(source, field)]));
  return files.set("sample/CREDITS.txt", credits());
}

function toGeoJson(source: string, field: string): string {
  const topology = readJson(`data/${source}`) as Topology;
  const layer = feature(topology, Object.values(topology.objects)[0] as GeometryCollection);
  // The source keeps each name as the feature's id, where a GIS would not look for it.
  const features = layer.features.map(({ id, geometry }) => ({
    type: "Feature",
    properties: { [field]: id },
    geometry,
  }));
  return JSON.stringify({ type: "FeatureCollection", features });
}

function credits(): string {
  const { resources } = readJson("datapackage.json") as { resources: Resource[] };
  const entries = SAMPLES.map(({ file, source }) => {
    const { title, description, licenses, sources } = resources.find(({ path }) => path === source)!;
    return [
      `${file}: ${title}`,
      `Converted to GeoJSON from ${source} in the vega-datasets package, which describes it so:`,
      description.trim(),
      ...sources.map((link) => `Source: ${link.title} <${link.path}>`),
      ...licenses.map((link) => `Licence: ${link.title} <${link.path}>`),
    ].join("\n");
  });
  return `${entries.join("\n\n")}\n`;
}

function readJson(path: string): unknown {
  return JSON.parse(readFileSync(new URL(path, PACKAGE), "utf8"));
}
