import { crsLabel } from "../engine/crs.ts";
import { listed } from "../engine/wording.ts";
import { bandOrderFrom, overlaid } from "../ops/args/bands.ts";
import { crsMeant } from "../ops/args/crs.ts";
import { matchSource } from "../ops/args/match-source.ts";
import { asSource } from "../ops/args/sources.ts";
import { type Catalog, type Need, Problem } from "../ops/scope.ts";
import { couldBeDegrees } from "../engine/crs.ts";
import type { Facts } from "../workspace/dataset.ts";

function crsFrom(words: string, { dataset }: Need, catalog: Catalog): string {
  const like = /^(?:the )?same (?:\w+ )?as (.+)/i.exec(words)?.[1];
  const found = like
    ? catalog.datasets.flatMap((other) =>
        (matchSource(like, asSource(other))[0]?.cost ?? 9) <= 1 && other.crs?.id ? other.crs : [],
      )
    : crsMeant(words, catalog.crs);
  const [crs] = found;
  if (!crs) throw new Problem(`"${words}" is not a coordinate system that I know.`);
  if (found.some((other) => other.id !== crs.id))
    throw new Problem(`"${words}" could be ${listed(found.map(crsLabel), "or", 5)}.`);
  if (crs.geographic && dataset.extent && !couldBeDegrees(dataset.extent)) {
    throw new Problem(`${crsLabel(crs)} is in degrees, so it cannot be right.`);
  }
  return crs.id!;
}

function encodingFrom(words: string): string {
  const label = words
    .toLowerCase()
    .replace(/^(windows|cp|code page)?[ -]?(125\d)$/, "windows-$2")
    .replace(/^latin[ -]/, "latin");
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new Problem(`"${words}" is not a text encoding that I know.`);
  }
}

/** The fact that an answer states. Throws a Problem if it states none. */
export function factFrom(answer: string, need: Need, catalog: Catalog): Facts {
  const words = answer.replace(/^((it|they)('s|’s|'re| is| are)( in)?|in|use|assume)\s+/i, "").replace(/[.!]$/, "");
  const { facts, raster } = need.dataset;
  if (need.fact === "bands") return { bands: overlaid(facts.bands ?? {}, bandOrderFrom(words, raster!)) };
  return need.fact === "crs" ? { crs: crsFrom(words, need, catalog) } : { encoding: encodingFrom(words) };
}
