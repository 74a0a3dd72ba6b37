import { findOp } from "../../ops/registry.ts";
import { Lacking, Problem } from "../../ops/scope.ts";
import { Asked, type Draft, isSetback, type Sketch } from "../draft.ts";

/** The same words under another operation. `moves` gives each argument's new name, and the rest are left out. */
function recast({ words, parts }: Sketch, op: string, moves: Record<string, string>, more = {}): Sketch {
  const moved = <Value>(all: Record<string, Value> = {}) =>
    Object.fromEntries(Object.entries(all).flatMap(([name, value]) => (moves[name] ? [[moves[name], value]] : [])));
  return { op, words: { ...moved(words), ...more }, parts: moved(parts) };
}

/** Words for the lie of the land, or none at all, where an operation needs heights. */
const GROUND = /^(the |our |my )?(land|hills?|hillsides?|slopes?|landscape|mountains|valleys?|heights?)?$/i;

const ofGround = (sketch: Sketch, arg: string): Sketch => ({
  ...sketch,
  words: { ...sketch.words, [arg]: "elevation" },
});

const same = (...names: string[]) => Object.fromEntries(names.map((name) => [name, name]));
/** In "which has the most", what is compared is the figure that was just worked out. */
const NAMES_NO_FIELD = /^(the )?(most|more|least|\w{3,}est)?( ?(number|count|way|isolated))?$/i;
const STATISTIC = /^(sum|mean|median|min|max|stdev|std) ([^,]+)$/;

/**
 * Operations that are asked for in the same words, and differ only by what the words name: "the mean rainfall in each
 * ward" is one thing if rainfall is a raster and another if it is a field. The model cannot be sure which it is.
 */
function twinsOf(sketch: Sketch): Sketch[] {
  const { op, words, parts } = sketch;
  const [, statistic, of] = STATISTIC.exec(words.statistics ?? "") ?? [];
  const ofRaster = (name: string, to: string, moves: Record<string, string>): Sketch[] =>
    of
      ? [
          {
            ...recast(sketch, to, moves, { statistics: statistic, [name]: of }),
            parts: { ...parts, [name]: [of], statistics: [] },
          },
        ]
      : [];
  const figures = same("statistics", "unit");
  switch (op) {
    case "summarize":
      return [
        recast(sketch, "summarize_within", { by: "input", input: "features", ...figures }),
        ...(words.input ? [] : ofRaster("raster", "zonal", { by: "input" })),
      ];
    case "summarize_within":
      return [
        recast(sketch, "summarize", { input: "by", features: "input", ...figures }),
        ...(words.statistics ? [recast(sketch, "zonal", { input: "input", features: "raster", ...figures })] : []),
        ...(words.features ? [] : ofRaster("raster", "zonal", same("input"))),
      ];
    case "zonal":
      return [
        recast(sketch, "sample", same("input", "raster")),
        recast(sketch, "summarize_within", { input: "input", raster: "features", ...figures }),
      ];
    case "sample":
      return [
        recast(sketch, "spatial_join", { input: "input", raster: "other" }),
        ...(/\bsea level$/i.test(words.raster ?? "") ? [ofGround(sketch, "raster")] : []),
      ];
    case "slope":
    case "aspect":
    case "hillshade":
    case "contours":
      return GROUND.test(words.input ?? "") ? [ofGround(sketch, "input")] : [];
    case "spatial_join":
      return [recast(sketch, "sample", { input: "input", other: "raster" })];
    case "total":
      return words.input
        ? [recast(sketch, "describe_band", same("input"), { statistics: statistic ?? words.statistics })]
        : ofRaster("input", "describe_band", {});
    case "describe_field":
      return [recast(sketch, "describe_band", words.input ? same("input") : { field: "input" })];
    case "convert":
      if (words.name && words.format) return [];
      return [recast(sketch, "convert", { input: "input", name: "format", format: "name" })];
    default:
      return [];
  }
}

/** What the sketch must mean, whatever the folder holds. */
function completed(sketch: Sketch, draft: Draft): Sketch {
  const { op, words } = sketch;
  if (op === "select_by_location" && /near|far/.test(words.relation ?? "") && !words.distance)
    return { ...sketch, words: { ...words, distance: "?" } };
  // "The land" would otherwise be taken for a raster of land cover.
  if (/^(slope|aspect|hillshade)$/.test(op) && words.input && GROUND.test(words.input))
    return ofGround(sketch, "input");
  const worked = draft.state.results.at(-1)?.grouped?.figures[0];
  if (op === "sort" && worked && (words.input ?? "that") === "that" && NAMES_NO_FIELD.test(words.by ?? ""))
    return { ...sketch, words: { ...words, by: worked } };
  return sketch;
}

function bindPlainly(draft: Draft, sketch: Sketch): Draft {
  const { op, words } = sketch;
  if (op !== "filter" || words.where || !words.input) return draft.with(completed(sketch, draft));
  // In "only the paved trails", the dataset's words hold the condition.
  try {
    const picked = draft.withResult(words.input);
    return words.drop && picked.state.steps.at(-1)!.op === "filter" ? picked.amended({ drop: true }) : picked;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return draft.with(sketch);
  }
}

function attempt(draft: Draft, sketch: Sketch): Draft | undefined {
  try {
    return bindPlainly(draft, sketch);
  } catch (error) {
    if (isSetback(error)) return undefined;
    throw error;
  }
}

/** A question about which dataset is meant answers itself if the rest of the step holds for only one. */
function byElimination(draft: Draft, sketch: Sketch, { message, question }: Asked): Draft | undefined {
  const [first] = Object.values(findOp(sketch.op)!.args);
  const { catalog } = draft.binding;
  const [, words] = /^Which do you mean by (".*")\?$/.exec(message) ?? [];
  const unsaid = message === `${first?.about}?` && "sources" in first! && Object.keys(sketch.words).length > 0;
  const options = unsaid ? catalog.datasets.map(({ id }) => id) : words ? (question.options ?? []) : [];
  const holding: Draft[] = [];
  for (const option of options) {
    const why = `${words ? `Took ${words} to mean` : "Used"} ${option}, the only one that fits the rest of the request.`;
    const bound = attempt(draft.supposing(message, option, why), sketch);
    if (bound && holding.push(bound) > 1) return undefined;
  }
  return holding[0];
}

/** Binds a sketch, or else a twin of it. If none holds, the sketch's own trouble is thrown. */
export function bindMended(draft: Draft, sketch: Sketch): Draft {
  try {
    return bindPlainly(draft, sketch);
  } catch (error) {
    if (!isSetback(error) || error instanceof Lacking) throw error;
    let mended: Draft | undefined;
    for (const twin of twinsOf(sketch)) mended ??= attempt(draft, twin);
    mended ??= error instanceof Asked ? byElimination(draft, sketch, error) : undefined;
    if (!mended) throw error;
    return mended;
  }
}
