import { z } from "zod/mini";
import { listed } from "../../engine/wording.ts";
import type { RasterSummary } from "../../workspace/dataset.ts";
import type { Arg } from "../define.ts";
import { Problem, type Scope, type Source } from "../scope.ts";
import { statesNumber } from "./numbers.ts";

const SWIR = "(?:swir|short ?wave infra ?red)";

/** Longer wordings come first, so that "red edge" and "infra red" are not read as red. */
const LIGHTS = {
  swir2: `${SWIR}(?:22?|\\s2(?= is| band| \\d))`,
  swir1: `${SWIR}(?:16?|\\s1(?= is| band| \\d))?`,
  nir: "nir(?:08)?|near ?ir|(?:near ?)?infra ?red|ir",
  rededge: "red ?edge",
  red: "red",
  green: "green",
  blue: "blue",
};

export type Light = keyof typeof LIGHTS;
export type BandOrder = Partial<Record<Light, number>>;

const NAMES = Object.keys(LIGHTS) as Light[];
const OTHER = "other|alpha|coastal|thermal|pan|unused|mask|yellow";
const ITEM = new RegExp(`(?<![a-z])(?:${Object.values(LIGHTS).join("|")}|${OTHER})(?![a-z\\d])|\\d+`, "g");
const FILLER =
  /\b(bands?|channels?|b|is|are|as|for|in|the|and|being|holds?|order|respectively|number)\b|'s|[\s,;:=()]/g;
const LETTERS: Record<string, string> = { r: "red", g: "green", b: "blue", n: "nir" };

const plain = (words: string): string =>
  words
    .toLowerCase()
    .replaceAll(/(?<=swir)[_-]/g, "")
    .replaceAll(/[_-]/g, " ");

export const lightNamed = (words: string): Light | undefined =>
  NAMES.find((light) => new RegExp(`^(?:${LIGHTS[light]})$`).test(plain(words).replace(/(?<=swir) /, "")));

export const sayLight = (light: Light): string => (/^(nir|swir)/.test(light) ? light.toUpperCase() : light);

const entriesOf = (order: BandOrder) => Object.entries(order) as [Light, number][];

export const sayBands = (order: BandOrder): string =>
  listed(entriesOf(order).map(([light, band]) => `${sayLight(light)} is band ${band}`));

function checkOrder(order: BandOrder, { bands }: RasterSummary): BandOrder {
  const numbers = Object.values(order);
  const stray = numbers.find((band) => !bands[band - 1]);
  if (stray !== undefined) throw new Problem(`There is no band ${stray}: they run from 1 to ${bands.length}.`);
  if (new Set(numbers).size < numbers.length) throw new Problem(`One band cannot be two: ${sayBands(order)}.`);
  return order;
}

/** Reads "red is 3, NIR is 4", or every band in its order, as "red, green, blue, nir" or "RGBN". */
export function bandOrderFrom(words: string, raster: RasterSummary): BandOrder {
  const text = plain(words)
    .replaceAll(
      /\b(rgb|bgr)(n(?:ir)?)?\b/g,
      (_, visible: string, nir?: string) => `${visible.split("").join()}${nir ? ",n" : ""}`,
    )
    .replaceAll(/\b[rgbn]\b(?! \d)/g, (letter) => LETTERS[letter]!);
  const items = text.match(ITEM) ?? [];
  const numbers = items.filter((item) => /^\d/.test(item)).map(Number);
  const lights = items.filter((item) => !/^\d/.test(item)).map(lightNamed);
  const named = lights.filter(Boolean);
  const unread = text.replaceAll(ITEM, " ").replaceAll(FILLER, "");
  if (
    unread ||
    named.length === 0 ||
    new Set(named).size < named.length ||
    (numbers.length > 0 && numbers.length !== lights.length)
  ) {
    throw new Problem(`I could not read "${words}" as bands, such as "red is 3, NIR is 4".`);
  }
  const counts = [raster.bands.length, raster.bands.filter((band) => band.colour !== "Alpha").length];
  if (numbers.length === 0 && !counts.includes(lights.length)) {
    throw new Problem(
      `That names ${lights.length} of ${raster.bands.length} bands. Name them all, or give their numbers.`,
    );
  }
  const entries = lights.flatMap((light, index) => (light ? [[light, numbers[index] ?? index + 1]] : []));
  return checkOrder(Object.fromEntries(entries), raster);
}

/** Colour tags are not used: programs write red, green and blue on the first three bands whatever they hold. */
function namedBands({ bands }: RasterSummary): BandOrder {
  const lights = bands.map(({ name = "" }) =>
    lightNamed(name.replace(/\b(b|band ?)\d+a?(?![a-z\d])|\d+ ?nm/gi, "").replaceAll(/^[\W_]+|[\W_]+$/g, "")),
  );
  return Object.fromEntries(
    lights.flatMap((light, index) =>
      light && lights.indexOf(light) === lights.lastIndexOf(light) ? [[light, index + 1]] : [],
    ),
  );
}

/** The later order wins, for a kind of light and for a band. */
export function overlaid(earlier: BandOrder, later: BandOrder = {}): BandOrder {
  const free = entriesOf(earlier).filter(([, band]) => !Object.values(later).includes(band));
  return { ...Object.fromEntries(free), ...later };
}

function ownerOf(source: Source) {
  const dataset = source.dataset ?? source.origin;
  return dataset?.raster?.bands.length === source.raster!.bands.length ? dataset : undefined;
}

/** What the band names say, under what the user once said. */
export const knownBands = (source: Source): BandOrder =>
  overlaid(namedBands(source.raster!), ownerOf(source)?.facts.bands ?? {});

/** Asks for the bands that `order` lacks. They are never guessed. */
export function needBands(source: Source, wanted: readonly Light[], order: BandOrder, scope: Scope): void {
  const missing = wanted.filter((light) => !order[light]);
  if (missing.length === 0) return;
  const count = source.raster!.bands.length;
  const dataset = ownerOf(source);
  if (count < Math.max(2, wanted.length)) {
    throw new Problem(
      `This needs bands for ${listed(wanted.map(sayLight))}, and ${source.label} has only ${count}. For bands in separate files, calculate a formula across them.`,
    );
  }
  const example = missing
    .map((light, index) => `${sayLight(light)} is ${count - missing.length + index + 1}`)
    .join(", ");
  const text = `Which of the ${count} bands of ${dataset?.id ?? source.label} ${missing.length > 1 ? "are" : "is"} ${listed(missing.map(sayLight))}? Answer in the form "${example}", or name all the bands in order.`;
  if (!dataset) throw new Problem(text);
  const photo = count === 3 && missing.includes("nir") ? " An ordinary colour photo has no near-infrared." : "";
  const usual = count === 4 && !missing.some((light) => light.startsWith("swir"));
  scope.need({
    dataset,
    fact: "bands",
    text: text + photo,
    options: usual ? ["red, green, blue, nir", "blue, green, red, nir"] : [],
  });
}

/** Which band of the argument `input` holds which light. */
export function bandOrder(about: string): Arg<BandOrder, BandOrder> {
  const rasterOf = (scope: Scope) => (scope.args.input as Source).raster!;
  return {
    about,
    type: z.partialRecord(z.enum(NAMES), z.int()),
    schema: () => ({
      type: "object",
      properties: Object.fromEntries(NAMES.toReversed().map((light) => [light, { type: "integer" }])),
    }),
    check: (order, scope) => checkOrder(order, rasterOf(scope)),
    bind: (words, scope) => bandOrderFrom(words, rasterOf(scope)),
    toWords: sayBands,
    control: () => ({ kind: "text", example: "red is 3, NIR is 4" }),
    question: () => ({ text: `${about}? Answer in the form "red is 3, NIR is 4".` }),
    wasSaid: (order, request) =>
      Object.values(order).every((band) => statesNumber(request, band)) ||
      (plain(request).match(ITEM) ?? []).filter(lightNamed).length >= Math.max(...Object.values(order), 3),
  };
}
