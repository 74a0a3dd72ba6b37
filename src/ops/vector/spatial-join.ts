import type { Ground } from "../../engine/ground.ts";
import type { Shape } from "../../engine/shape.ts";
import { counted, figure } from "../../engine/wording.ts";
import { cautionIfApart } from "../args/area.ts";
import { layer } from "../args/dataset.ts";
import { defineOp, derived } from "../define.ts";
import { common, fieldsOfBoth, hairOf, holdAround, isSliver, meeting, sizeOf } from "../shared/pairs.ts";

const EACH = "[each|every] [of] {input}";
const FIELDS = "[the] (attributes|fields|columns|details|data)";
const IT_IS_IN =
  "([that|which] (it|they|each) (is|are|falls|fall|lies|lie|sits|sit) (in|inside|within)|(it's|they're) in|(that|which) (contains|contain) (it|them)|containing (it|them)|[that|which] (it|they) (overlaps|overlap) [the] most)";
const BY_PLACE = "(by location|by position|spatially)";

/** What a feature shares with another, or null where they merely touch. */
function overlap(shape: Shape, other: Shape, hair: number): Shape | null {
  const shared = common(shape, other);
  if (shared === shape || shared === other) return shared;
  if (shape.dimension === 1 && other.dimension === 1) return shared.only(1) ?? shared.only(0);
  const piece = shared.only(Math.min(shape.dimension, other.dimension));
  return piece && !isSliver(piece, hair) ? piece : null;
}

/** The first of those that share the most. Any area is more than a length, and any length more than points. */
function largest<Match extends { piece: Shape }>(matches: Match[], ground: Ground): Match | undefined {
  if (matches.length < 2) return matches[0];
  const dimension = matches.reduce((most, { piece }) => Math.max(most, piece.dimension), 0);
  const sizes = matches.map(({ piece }) => (piece.dimension === dimension ? sizeOf(piece, ground) : 0));
  const most = sizes.reduce((a, b) => Math.max(a, b));
  return matches[sizes.findIndex((size) => size >= most * (1 - 1e-6))];
}

export default defineOp({
  name: "spatial_join",
  summary: "Gives each feature the attributes of the feature of another layer that it falls in, or overlaps most.",
  args: {
    input: layer("Which layer should get the attributes"),
    other: layer("Which layer has the attributes"),
  },
  askable: true,
  phrases: [
    "(spatial join|spatially join|sjoin) [{input}] [(to|with|and) {other}]",
    "(do|run|make|perform) a spatial join (of|between|on) {input} (to|with|and) {other}",
    `join {input} (with|and) {other} ${BY_PLACE}`,
    `(join|add|attach|copy|transfer) ${FIELDS} (of|from) {other} (to|onto) {input} (${BY_PLACE}|(that|which) (fall|lie|are) (in|inside|within) (them|it))`,
    "join [the] attributes by location from {other} (to|onto) {input}",
    "(add|attach) {other} (name|names) to (each|every) [of] {input}",
    "assign (each|every) [of] {input} (to (a|an|its)|its) {other}",
    `join {other} onto {input} ${BY_PLACE}`,
    `join {input} to {other} (${BY_PLACE}|${IT_IS_IN})`,
    `(give|assign) ${EACH} [${FIELDS} of] {other} ${IT_IS_IN}`,
    `(tag|label|mark|match|assign) ${EACH} (with|to) [${FIELDS} of] {other} ${IT_IS_IN}`,
    `(add|attach) [${FIELDS} of] {other} ${IT_IS_IN} to ${EACH}`,
    "[find [out]|work out|tell me] (which|what) {other} [is|does] (each|every) [of] {input} [is|fall|falls|lie|lies|sit|sits] (in|inside|within)",
    `for (each|every) [of] {input} [,] (find|add|get|give me) {other} ${IT_IS_IN}`,
  ],
  nouns: ["[the] spatial join of {input} (to|with|and) {other}"],
  examples: {
    "tag each borehole with the parish it falls in": { input: "boreholes.gpkg", other: "parishes.gpkg" },
    "spatial join the estates to the parishes": { input: "estates.gpkg", other: "parishes.gpkg" },
  },
  say: ({ input, other }) =>
    `Give each feature of ${input.label} the attributes of the feature of ${other.label} that it ${input.geometry === "point" ? "falls in" : "overlaps most"}`,
  result({ input, other }, scope) {
    cautionIfApart(input, other, scope);
    // "Join the districts to the wells" is said both ways round.
    if (input.geometry === "polygon" && other.geometry === "point")
      scope.caution(
        `Each polygon takes the attributes of one point only. To give each point those of its polygon, name ${other.label} first.`,
      );
    return derived(input, `with_${other.name}`, { fields: fieldsOfBoth(input, other) });
  },
  run({ input, other }, engine) {
    const held = holdAround(engine, other, input);
    const hair = hairOf(input, other) / input.knownCrs.unit;
    const writer = engine.derive(input, { copy: [{ layer: input }, { layer: other }] });
    let [matched, several] = [0, 0];
    for (const { fid, shape } of input.features()) {
      const matches = (shape ? meeting(held, shape) : []).flatMap((hit) => {
        const piece = overlap(shape!, hit.shape, hair);
        return piece ? { fid: hit.fid, piece } : [];
      });
      if (matches.length > 0) matched++;
      if (matches.length > 1) several++;
      writer.add(shape, [fid, largest(matches, input.ground)?.fid ?? null]);
    }
    const { report } = engine;
    report.note(`Matched ${figure(matched)} of the ${counted(input.count, "feature")} of ${input.name}.`);
    if (matched < input.count)
      report.note(`${figure(input.count - matched)} had no match in ${other.name}, and stayed with empty fields.`);
    if (several)
      report.note(
        `${figure(several)} matched several features of ${other.name}, and took the largest overlap, or the first in the file among equals.`,
      );
    return { data: writer.finish() };
  },
});
