import { Failure } from "../../engine/failure.ts";
import { freeName } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { asText, fitted, type Limit, NO_BINARY, NO_EMPTY_TEXT, NO_INFINITY } from "./fit.ts";
import { exportLayer, renamed } from "./ogr.ts";
import type { WriteRequest } from "./writers.ts";

const NAME_BYTES = 10;
const MOST_FIELDS = 255;
const TEXT_BYTES = 254;

/** As much of a text as fits, in whole letters. */
const fitting = (text: string) => text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(TEXT_BYTES)).read);

const LIMITS: Limit[] = [
  NO_BINARY,
  NO_INFINITY,
  NO_EMPTY_TEXT,
  asText("datetime", "times"),
  asText("integer", "numbers of over 18 digits", (value) => String(value).length > 18),
  asText("real", "numbers of over 22 digits", (value) => Math.abs(Number(value)) >= 1e22 && Number.isFinite(value)),
  { of: "boolean", becomes: "integer", says: "is given 1 and 0 for true and false in" },
  {
    of: "real",
    when: (value) => Math.abs(Number(Number(value).toFixed(15)) / Number(value) - 1) > 1e-9,
    says: "keeps 15 decimals, so very small numbers are rounded in",
  },
  { of: "text", when: (value) => /^ | $/.test(String(value)), says: "drops the spaces around the text in" },
  {
    of: "text",
    when: (value) => String(value).length > TEXT_BYTES / 3 && fitting(String(value)) !== value,
    change: (value) => fitting(String(value)),
    says: `holds at most ${TEXT_BYTES} bytes of text, so longer text is cut in`,
  },
];

/** Cuts a name to fit, sparing a closing number, which is often all that tells two names apart. */
function shortName(name: string, taken: readonly string[]): string {
  const [, start = "", number = ""] = /^(.*?)(\d{0,4})$/s.exec(name)!;
  for (let length = NAME_BYTES; ; length--) {
    const short = freeName(start.slice(0, length - number.length).trim() + number, taken, length);
    if (new TextEncoder().encode(short).length <= NAME_BYTES) return short;
  }
}

export function writeShapefile(request: WriteRequest<Layer>): void {
  const { engine } = request;
  const data = fitted(engine, request.data, "A shapefile", LIMITS, { measures: true });
  if (data.geometry === "mixed" && data.count > 0) {
    throw new Failure(`A shapefile holds one kind of geometry, and ${data.name} has several. Save it as a GeoPackage.`);
  }
  if (data.fields.length > MOST_FIELDS) {
    throw new Failure(`A shapefile holds at most ${MOST_FIELDS} fields. Save ${data.name} as a GeoPackage.`);
  }
  const fits = (name: string) => new TextEncoder().encode(name).length <= NAME_BYTES;
  const taken = data.fields.map((field) => field.name).filter(fits);
  const changes: string[] = [];
  const names = data.fields.map(({ name }) => {
    if (fits(name)) return name;
    taken.push(shortName(name, taken));
    changes.push(`${name} is now ${taken.at(-1)}`);
    return taken.at(-1)!;
  });
  if (changes.length > 0)
    engine.report.note(`A shapefile's field names have at most 10 letters: ${changes.join(", ")}.`);
  const options = ["-f", "ESRI Shapefile", "-lco", "ENCODING=UTF-8", "-lco", "RESIZE=YES"];
  exportLayer({ ...request, data: renamed(engine, data, names) }, options);
}
