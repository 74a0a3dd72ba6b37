import type { KnownCrs } from "../../workspace/known-crs.ts";
import { respelt } from "./misspelt.ts";
import { squashed, termsOf } from "./words.ts";

const NICKNAMES: Record<string, string> = {
  "EPSG:4326":
    "WGS 84, WGS 1984, lat/lon, lat/long, lon/lat, long/lat, latitude and longitude, longitude and latitude, latitude/longitude, longitude/latitude, degrees, decimal degrees, geographic, GPS, CRS84, lat and long, lat and lon, lats and longs, lat/lng",
  "EPSG:3857": "web mercator, pseudo mercator, spherical mercator, google mercator, google maps, web map, EPSG:900913",
  "EPSG:3395": "world mercator",
  "EPSG:27700":
    "british national grid, BNG, OSGB, OSGB36, OS grid, british grid, UK national grid, UK grid, ordnance survey grid, ordnance survey national grid, OS national grid",
  "EPSG:29903": "irish grid, irish national grid",
  "EPSG:31370": "belgian lambert 72, lambert 72",
  "EPSG:3006": "swedish grid, swedish national grid, SWEREF99 TM",
  "EPSG:3067": "finnish grid, finnish national grid, TM35FIN",
  "EPSG:3414": "SVY21, singapore grid",
  "EPSG:2157": "irish transverse mercator, ITM",
  "EPSG:2154": "lambert 93, french lambert, french national grid",
  "EPSG:28992": "RD new, dutch grid, dutch national grid, dutch RD, rijksdriehoek",
  "EPSG:2056": "LV95, swiss grid, swiss LV95, swiss national grid",
  "EPSG:2193": "NZTM, NZTM2000, new zealand transverse mercator",
  "EPSG:3035": "LAEA europe, european equal area, ETRS89 LAEA",
  "EPSG:5070": "conus albers, US albers",
  "EPSG:3577": "australian albers",
  "EPSG:6933": "equal area, global equal area, EASE grid",
  "EPSG:8857": "equal earth",
  "ESRI:54009": "mollweide",
  "ESRI:54030": "robinson",
};

const BY_NICKNAME = new Map(
  Object.entries(NICKNAMES).flatMap(([id, names]) => names.split(", ").map((name) => [squashed(name), id] as const)),
);

const OFTEN_MISSPELT = ["mercator", "british", "national", "latitude", "longitude", "lambert", "geographic"];
const FILLER = new Set(termsOf("the zone state plane stateplane in"));
const FEET = new Set(termsOf("ft ftus feet foot us survey"));
const METRES = new Set(termsOf("m metres meters"));

/** The systems that some words could name: one for a code or a nickname, and perhaps several for part of a name. */
export function crsNamed(words: string, known: readonly KnownCrs[]): KnownCrs[] {
  const nicknamed = BY_NICKNAME.get(squashed(words)) ?? BY_NICKNAME.get(squashed(respelt(words, OFTEN_MISSPELT)));
  const [, authority = "EPSG", code] = /^(?:(epsg|esri|srid)(?: code)?[\s:#-]*)?(\d{4,6})$/i.exec(words) ?? [];
  const id = nicknamed ?? (code && `${authority.toUpperCase().replace("SRID", "EPSG")}:${code}`);
  if (id) return known.filter((crs) => crs.id === id);

  const said = termsOf(words.toLowerCase().replace(/(?<=\d) ?(n)orth|(?<=\d) ?(s)outh/, "$1$2"));
  const [feet, metres] = [FEET, METRES].map((unit) => said.some((term) => unit.has(term)));
  const plain = (all: readonly string[]) => all.filter((term) => ![FILLER, FEET, METRES].some((set) => set.has(term)));
  const wanted = plain(
    said[0] === "utm" && !/[a-z]{3}.*[a-z]{3}/i.test(words.replace(/zone|north|south/gi, ""))
      ? ["wgs", "84", ...said]
      : said,
  );
  if (wanted.length === 0) return [];
  const candidates = known
    .filter((crs) => !crs.deprecated && (!feet || Math.abs(crs.unit - 0.3048) < 0.001) && (!metres || crs.unit === 1))
    .filter((crs) => crs.name.toLowerCase().includes(wanted.at(-1)!))
    .map((crs) => ({ crs, terms: plain(termsOf(crs.name.toLowerCase())) }))
    .filter(({ terms }) => wanted.every((term) => terms.includes(term)));
  const whole = candidates.filter(({ terms }) => terms.length === wanted.length).map(({ crs }) => crs);
  const verbatim = whole.filter((crs) => squashed(crs.name) === squashed(words));
  const found = [verbatim, whole, candidates.toSorted((a, b) => a.terms.length - b.terms.length).map(({ crs }) => crs)];
  const best = found.find((list) => list.length > 0) ?? [];
  // Esri's list repeats many of EPSG's systems under other codes.
  return best.some((crs) => crs.id.startsWith("EPSG")) ? best.filter((crs) => crs.id.startsWith("EPSG")) : best;
}
