import { fieldsNamed } from "../../ops/args/field.ts";
import { findOp } from "../../ops/registry.ts";
import { Lacking, Problem } from "../../ops/scope.ts";
import { Asked, type Draft, isSetback, type Sketch } from "../draft.ts";
import { ofGround, twinsOf } from "./twins.ts";

/** In "which has the most", what is compared is the figure that was just worked out. */
const NAMES_NO_FIELD = /^(the )?(most|more|least|\w{3,}est)?( ?(number|count|way|isolated))?$/i;

/** What the sketch must mean, whatever the folder holds. */
function completed(sketch: Sketch, draft: Draft): Sketch {
  const { op, words } = sketch;
  if (op === "select_by_location" && /near|far/.test(words.relation ?? "") && !words.distance)
    return { ...sketch, words: { ...words, distance: "?" } };
  // "The land" would otherwise be taken for a raster of land cover.
  if (/^(slope|aspect|hillshade|contours)$/.test(op) && /^(the |our |my )?land$/i.test(words.input ?? ""))
    return ofGround(sketch, "input");
  const last = draft.state.results.at(-1);
  const worked = last?.grouped?.figures[0];
  const by = words.by ?? "";
  if (
    op === "sort" &&
    worked &&
    (words.input ?? "that") === "that" &&
    NAMES_NO_FIELD.test(by) &&
    fieldsNamed(by, last).length === 0
  )
    return { ...sketch, words: { ...words, by: worked } };
  return sketch;
}

function bindPlainly(draft: Draft, sketch: Sketch): Draft {
  const { op, words } = sketch;
  if (op !== "filter" || words.where || !words.input) return draft.with(completed(sketch, draft));
  // In "only the paved trails", the dataset's words hold the condition.
  let picked: Draft;
  try {
    picked = draft.withResult(words.input);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return draft.with(sketch);
  }
  if (!words.drop) return picked;
  const [added, ...more] = picked.state.steps.slice(draft.state.steps.length);
  if (added!.op === "filter" && more.length === 0) return picked.amended({ drop: true });
  throw new Problem(`I could not tell what is left without ${words.input}. Say which to keep.`);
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
