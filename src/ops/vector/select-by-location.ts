import { layer } from "../args/dataset.ts";
import { type Distance, distance } from "../args/distance.ts";
import { choice } from "../args/simple.ts";
import { defineOp, derived, optional } from "../define.ts";
import { Problem } from "../scope.ts";
import type { Relation } from "../shared/locate.ts";
import { sayRows, someOf, subjectOf } from "../shared/telling/subject.ts";
import { notOwnFile } from "../args/own-file.ts";

const BE = "(is|are|lie|lies|fall|falls|sit|sits|stand|stands|come|comes|stay|stays) [located|situated]";
const DO_NOT = "((do|does) not|don't|doesn't|never)";
const NOT = `([${BE}] not|isn't|aren't|${DO_NOT} ${BE})`;
const IS = `[${BE}|located|situated|lying|falling]`;
const OTHER = "[any [of]|a|an|one of|at least one [of]] {other}";
const IN = "[completely|entirely|wholly|fully] (in|inside [of]|within|(contained|enclosed) (in|by|within)|covered by)";
const MEET =
  "(intersect|intersects|touch|touches|border|borders|adjoin|adjoins|abut|abuts|cross|crosses|overlap|overlaps|meet|meets|(run|runs|pass|passes|go|goes) through) [with]";
const MET =
  "((intersected|touched|crossed|overlapped|hit) by|intersecting [with]|touching|bordering|adjoining|adjacent to|crossing|overlapping|[even|at least] (partly|partially) (in|inside|within))";
const HOLD = "(contain|contains|enclose|encloses)";
const HAVE = "(have|has|with|having)";
const HAVE_NO = `(${HAVE} no|without [any|a|an]|${DO_NOT} have [any|a|an])`;
const IN_THEM = "(in|inside|within) [them|it]";
const FROM = `[away|clear] (of|from|to) ${OTHER}`;
const CLOSE = `((within|inside|(less|closer|nearer) than|under|at most|up to|no (more|farther|further) than) [a] [(distance|radius) of] {distance} [radius]|{distance} or (less|closer)) ${FROM}`;
const DISTANT = `(((more|farther|further) than|over|beyond|at least|no (less|closer|nearer) than) {distance}|{distance} or more) ${FROM}`;

/** How each relation is said after the name of a layer. */
const SAID: Record<Relation, string> = {
  intersects: `(${MEET}|${IS} ${MET}) ${OTHER}|${HAVE} ${OTHER} ${IN_THEM}`,
  inside: `${IS} ${IN} ${OTHER}`,
  outside: `(${IS} [completely|entirely|wholly|fully] (outside [of]|disjoint from|clear of|untouched by)|${NOT} (in|inside|within|${MET})|${DO_NOT} ${MEET}) ${OTHER} [at all]|${HAVE_NO} {other} ${IN_THEM}|${HOLD} no {other}`,
  contains: `(${HOLD}|containing|enclosing) ${OTHER}`,
  near: `${IS} ${CLOSE}|${NOT} ${DISTANT}|${HAVE} ${OTHER} within {distance}|${IS} (near [to]|close to|next to) {other} {distance=?}`,
  far: `${IS} ${DISTANT}|${NOT} ${CLOSE}|${HAVE_NO} {other} within {distance}|${IS} far [away] from {other} {distance=?}`,
};
const placed = (pairs: [said: Relation, kept: Relation][]) =>
  `(${pairs.map(([said, kept]) => `(${SAID[said]}) {relation=${kept}}`).join("|")})`;
const KEPT = placed((Object.keys(SAID) as Relation[]).map((relation) => [relation, relation]));
// Dropping what is inside is not here: it could as well mean to erase, and what straddles the edge is left open.
const DROPPED = placed([
  ["near", "far"],
  ["far", "near"],
  ["intersects", "outside"],
  ["outside", "intersects"],
]);
// "In this and in that" may mean in either, so only what can but narrow the choice may follow an "and".
const FURTHER = placed([
  ["near", "near"],
  ["far", "far"],
  ["outside", "outside"],
]);
const ONES = "({input}|[the] (ones|features) [of {input}])";

const WORDED: Record<Relation, (distance?: Distance) => string> = {
  intersects: () => "touching or overlapping",
  inside: () => "wholly inside",
  outside: () => "wholly outside",
  contains: () => "containing a whole feature of",
  near: (distance) => `within ${distance?.label} of`,
  far: (distance) => `more than ${distance?.label} from`,
};

export default defineOp({
  name: "select_by_location",
  summary: "Keeps whole features by where they lie against another layer. Near and far take a straight-line distance.",
  args: {
    input: layer("Which layer should features be picked from"),
    other: notOwnFile(layer("Which layer should they be compared with")),
    relation: choice<Relation>("How should they lie against it", {
      intersects: ["intersect", "touch", "touches", "overlap", "cross"],
      inside: ["within", "in"],
      outside: ["disjoint"],
      contains: ["contain"],
      near: ["within a distance", "close"],
      far: ["beyond a distance", "farther"],
    }),
    distance: optional(distance("How far is the limit, for near and far")),
  },
  askable: true,
  phrases: [
    `(select|extract) by location [{input} [[that|which] ${KEPT}]]`,
    `(which|what) [of] ({input}|ones) ${KEPT}`,
    "(which|what) [of] {input} (does|do) {other} (cross|touch|intersect|overlap|(run|pass|go) through) {relation=intersects}",
    // No noun, or "the canals but not in the marsh" would be taken for one.
    `[which|what|find|select|list|show [me]] [of] {input} [,] (and|but) [that|which] [also] ${FURTHER}`,
    `(list|identify|are there [any]|are any [of]) {input} [that|which] ${KEPT}`,
    `(remove|drop|exclude|discard|leave out|throw out|get rid of) [any [of]] ${ONES} [that|which] ${DROPPED}`,
  ],
  nouns: [`${ONES} [that|which] ${KEPT}`],
  examples: {
    "which estates are within 300 m of the canals?": {
      input: "estates.gpkg",
      other: "canals.gpkg",
      relation: "near",
      distance: "300 m",
    },
    "select the boreholes inside the marsh": { input: "boreholes.gpkg", other: "marsh.geojson", relation: "inside" },
    "find the trails that do not cross the canals": { input: "trails.shp", other: "canals.gpkg", relation: "outside" },
  },
  say: ({ input, other, relation, distance }) =>
    `Keep the features of ${input.label} ${WORDED[relation](distance)} ${other.label}, uncut`,
  picks: ({ other, relation, distance }) =>
    `${WORDED[relation](distance)} ${other.origin && other.picked ? `${other.origin.id} ${other.picked}` : other.label}`,
  result({ input, other, relation, distance }) {
    const measured = relation === "near" || relation === "far";
    if (measured && !distance) throw new Problem(`"${relation}" needs a distance, such as 100 m.`);
    if (distance && !measured) throw new Problem(`A distance goes with "near" or "far", not with "${relation}".`);
    const outer = relation === "inside" ? other : relation === "contains" ? input : undefined;
    if (outer?.geometry === "point" || outer?.geometry === "line")
      throw new Problem(
        `${outer.label} has no polygons for anything to be inside. Ask what is near it, or intersects it.`,
      );
    // "The leased estates in estates.gpkg" names a file, not a place.
    if (relation.endsWith("side") && (input.ref === other.ref || input.name === `${other.name}_filtered`))
      throw new Problem(`Those features come from ${other.label}, so all of them are inside it. Name another layer.`);
    // Nor is "in poor condition" a place.
    if (relation === "inside" && other.name === `${input.name}_filtered`)
      throw new Problem(`${other.label} is some of ${input.label}. Filter for those features, or name another layer.`);
    // Only an area or a distance has an edge to cut along.
    const cuttable =
      input.geometry !== "point" && relation !== "contains" && (measured || other.geometry === "polygon");
    return derived(input, `${relation}_${other.name}`, {
      ...someOf(input, `${WORDED[relation](distance)} ${sayRows(subjectOf(other))}`),
      uncut: cuttable ? other.label : input.uncut,
    });
  },
  async run({ input, other, relation, distance }, engine) {
    const { locate } = await import("../shared/locate.ts");
    const data = locate(engine, input, other, relation, distance?.metres);
    if (other.count === 0) engine.report.note(`${other.name} has no features.`);
    if (data.count === 0) engine.report.note(`${input.name} has nothing ${WORDED[relation](distance)} ${other.name}.`);
    return { data };
  },
});
