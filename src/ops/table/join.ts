import { Failure } from "../../engine/failure.ts";
import { distinctFields, type Field } from "../../engine/field.ts";
import { counted, figure, listed } from "../../engine/wording.ts";
import { rows } from "../args/dataset.ts";
import { field } from "../args/field.ts";
import { fields, namesOf } from "../args/fields.ts";
import { joinKey, type Keys, keysByName } from "../args/join-key.ts";
import { findSource } from "../args/sources.ts";
import { defineOp, derived, optional } from "../define.ts";
import { findKeys, likelyPairs, loadKeys, partnersInOrder, sayPair } from "../shared/match-keys.ts";
import { noteMatches } from "../shared/match-notes.ts";
import { COLUMNS, without } from "../shared/with-fields.ts";
import { Problem, type Source } from "../scope.ts";

const ON = "[,] (on|by|using|via|matching [on]|going by|keyed on|based on|where)";
const EQUALS = "(=|==|equals|matches|to|and|with)";
const KEYS = `[${ON} ({key} [${EQUALS} {table_key}]|{table_key} ${EQUALS} {key})]`;
const JOIN = "(join|left join|link|attach|match|vlookup)";

const broughtFields = (all: readonly Field[], { other }: Keys, chosen?: Field[]) =>
  chosen ?? without(all, other ? [other] : []);

function sayKeys({ own, other }: Keys, input: Source, table: Source): string {
  if (own && other) return `where ${own.name} matches ${other.name}`;
  if (!own && !other) return "by the fields whose values match";
  return `by ${(own ?? other)!.name} and the field of ${(own ? table : input).label} that has its values`;
}

const anyRows = rows("Which table has the columns");

/** "Join a to b" is said both ways round. Between a layer and a table, the reading that keeps the shapes wins. */
const joinedTable: typeof anyRows = {
  ...anyRows,
  bind(words, scope) {
    const ref = anyRows.bind(words, scope);
    const losesShapes = (scope.args.input as Source).kind === "table" && findSource(ref, scope).kind === "vector";
    if (losesShapes) scope.guess(undefined, 0.5);
    return ref;
  },
};

export default defineOp({
  name: "join",
  title: "Join a table",
  summary:
    "Adds a table's columns to a layer, matching rows by a key. Keys that are left out are found from the values.",
  args: {
    input: rows("Which layer should get the columns"),
    table: joinedTable,
    key: optional(joinKey("Which field is the key")),
    table_key: optional(field("Which field of the table is its key", "table")),
    fields: optional(fields("Which of the table's fields should be added, if not all", "table")),
  },
  phrases: [
    `${JOIN} ({table} (to|onto|into) {input}|{input} (with|and) {table}|{table} (to|onto)|with {table}) ${KEYS}`,
    `(join|link) {input} to {table} ${KEYS}`,
    `${JOIN} {table} ${ON} {key} (to|onto|into) {input}`,
    `(merge|combine) {input} (with|and) {table} (on|using|via) {key} [${EQUALS} {table_key}]`,
    `(add|bring|copy|join) [the] (${COLUMNS}|data|figures) (of|from|in) {table} [across] (to|onto|into) {input} ${KEYS}`,
    `(add|bring|copy|join|look up) {fields} from {table} (to|onto|into|for) {input} ${KEYS}`,
    "match {table_key} (in|of) {table} (to|against|with) {key} (in|of) {input}",
    "(join|link) a (table|spreadsheet) to {input}",
  ],
  nouns: [`{input} joined (to|with) {table} ${KEYS}`],
  examples: {
    "join rents.csv to the estates on code": { input: "estates.gpkg", table: "rents.csv", key: "code" },
    "look up rent from rents.csv for the estates": { input: "estates.gpkg", table: "rents.csv", fields: "rent" },
  },
  say: ({ input, table, key, table_key, fields }) =>
    `Add ${fields ? listed(namesOf(fields)) : "the fields"} of ${table.label} to ${input.label}, ${sayKeys(keysByName(input, table, key, table_key), input, table)}`,
  result({ input, table, key, table_key, fields }, scope) {
    if (input.ref === table.ref && !table_key)
      throw new Problem(`${input.label} has its own columns already. Name the table to join to it.`);
    if (input.kind === "table" && table.kind === "vector")
      scope.caution(`The result is a table. To keep the shapes, join ${input.label} to ${table.label}.`);
    const keys = keysByName(input, table, key, table_key);
    if (key && table_key && !keys.own && key !== table_key.name)
      throw new Problem(`${key} and ${table_key.name} are both in ${table.label}. Name one field of ${input.label}.`);
    const brought = broughtFields(table.fields, keys, fields);
    return derived(input, "joined", { fields: distinctFields([...input.fields, ...brought]) });
  },
  run({ input, table, key, table_key, fields }, engine) {
    const known = keysByName(input, table, key, table_key);
    const brought = broughtFields(table.fields, known, fields);
    const writer = engine.derive(input, { copy: [{ layer: input }, { layer: table, fields: brought }] });
    let partnerOf = (_fid: number): number | null => null;
    const empty = [input, table].find(({ count }) => count === 0);
    if (empty) engine.report.note(`${empty.name} is empty, so nothing was matched.`);
    else {
      const [own, other] = [loadKeys(input, known.own), loadKeys(table, known.other)];
      const [pair, matches] = findKeys(own, other, known);
      const matched = matches.partners.reduce((count, partner) => (partner < 0 ? count : count + 1), 0);
      partnerOf = partnersInOrder(pair, matches);
      if (matched === 0) {
        const [better] = likelyPairs(loadKeys(input), loadKeys(table));
        const advice = better ? `Try "on ${sayPair(better)}".` : "Look at the unique values of each.";
        throw new Failure(
          `No ${pair.own.field.name} of ${input.name} matches any ${pair.other.field.name} of ${table.name}. ${advice}`,
        );
      }
      engine.report.note(
        `Matched ${figure(matched)} of the ${counted(input.count, "row")} of ${input.name}, on ${sayPair(pair)}.`,
      );
      noteMatches(engine.report, input, table, pair, matches);
    }
    for (const { fid, wkb } of input.rowsWithProgress()) writer.add(wkb, [fid, partnerOf(fid)]);
    return { data: writer.finish() };
  },
});
