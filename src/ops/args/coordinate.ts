import { z } from "zod/mini";
import type { Arg } from "../define.ts";
import { Problem } from "../scope.ts";

export interface Coordinate {
  latitude: number;
  longitude: number;
}

interface Angle {
  degrees: number;
  /** Where a letter or a word says which it is. */
  axis?: keyof Coordinate;
}

const EXAMPLE = "48.2, 16.37 or 48°12'N 16°22'E";
const LONGEST = 100;
const NUMBER = String.raw`(\d+(?:[.,]\d+)?)`;
const SIDE = "(north|south|east|west|[nsew])?";
const ANGLE = new RegExp(
  String.raw`^(?:(lat|lon|lng)(?:itude|gitude|g)? ?[:=]? ?)?${SIDE} ?([-+])?${NUMBER}` +
    String.raw`(?:(?: ?° ?|[ :])${NUMBER}(?:(?: ?' ?|[ :])${NUMBER} ?"?| ?')?| ?°)? ?${SIDE}$`,
);

function angleOf(text: string): Angle | undefined {
  const [whole, label, before, sign, degrees, minutes, seconds, after] = ANGLE.exec(text) ?? [];
  const side = (before ?? after)?.[0];
  if (!whole || (before && after) || (side && sign)) return undefined;
  // Bare numbers in a row could be anything.
  if (minutes && !side && !/°.*'/.test(text)) return undefined;
  const parts = [degrees, minutes, seconds].flatMap((part) => (part ? Number(part.replace(",", ".")) : []));
  if (parts.slice(1).some((part) => part >= 60) || !parts.slice(0, -1).every(Number.isInteger)) return undefined;
  const named = label ? (label === "lat" ? "latitude" : "longitude") : undefined;
  const axis = side ? ("ns".includes(side) ? "latitude" : "longitude") : named;
  if (named && named !== axis) return undefined;
  const size = parts.reduce((sum, part, at) => sum + part / 60 ** at, 0);
  return { degrees: sign === "-" || side === "s" || side === "w" ? -size : size, axis };
}

/** Every way to part the text into two angles. */
function readings(text: string): Coordinate[] {
  return Array.from(text.matchAll(/ ?[,;/] ?| |(?<=[nsew])(?=[\d-])|(?<=[\d°'"])(?=[ew])/g)).flatMap((gap) => {
    const [first, second] = [text.slice(0, gap.index), text.slice(gap.index + gap[0].length)].map(angleOf);
    if (!first || !second || !first.axis !== !second.axis || (first.axis && first.axis === second.axis)) return [];
    const [latitude, longitude] = first.axis === "longitude" ? [second, first] : [first, second];
    return { latitude: latitude.degrees, longitude: longitude.degrees };
  });
}

/** Decimal degrees, or degrees, minutes and seconds. A pair without letters is latitude, then longitude. */
export function readCoordinate(words: string): Coordinate {
  const text = words
    .toLowerCase()
    .replace(/[″”“]|''|′′|’’/g, '"')
    .replace(/[′’‘]/g, "'")
    .replace(/[º˚]|deg(rees)?/g, "°")
    .replace(/[−–]/g, "-")
    .replace(/[\s()[\]]+/g, " ")
    .trim();
  const [found, ...others] = text.length > LONGEST ? [] : readings(text);
  if (!found || others.some((other) => other.latitude !== found.latitude || other.longitude !== found.longitude)) {
    throw new Problem(`"${words}" is not a coordinate. Give a latitude and a longitude, such as ${EXAMPLE}.`);
  }
  if (Math.abs(found.latitude) > 90 || Math.abs(found.longitude) > 180) {
    throw new Problem(
      `"${words}" is not on the Earth. Give the latitude first, up to 90 degrees, then the longitude, up to 180.`,
    );
  }
  return found;
}

export function coordinateText({ latitude, longitude }: Coordinate): string {
  const angle = (degrees: number, sides: string) => `${+Math.abs(degrees).toFixed(6)}° ${sides[degrees < 0 ? 1 : 0]}`;
  return `latitude ${angle(latitude, "NS")}, longitude ${angle(longitude, "EW")}`;
}

/** A plan keeps it as it was typed, so that no model does the arithmetic. */
export function coordinate(about: string): Arg<string, Coordinate> {
  const numbers = (text: string) => ` ${text.match(/\d+/g)?.join(" ")} `;
  return {
    about,
    type: z.string(),
    schema: () => ({ type: "string" }),
    control: () => ({ kind: "text", example: "48.2, 16.37" }),
    check: readCoordinate,
    bind(words) {
      // Without a digit, the words were meant as a name.
      if (!/\d/.test(words))
        throw new Problem(
          `No open dataset is called "${words}". Name one, or give a latitude and a longitude, such as ${EXAMPLE}.`,
        );
      readCoordinate(words);
      return words;
    },
    question: () => ({ text: `${about}?` }),
    wasSaid: (value, request) => numbers(request).includes(numbers(value)),
  };
}
