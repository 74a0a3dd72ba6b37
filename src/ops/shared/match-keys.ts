import type { DuckDb } from "../../engine/duckdb.ts";
import type { Engine } from "../../engine/engine.ts";
import { Failure } from "../../engine/failure.ts";
import type { Field } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { quoted, ROW_ID } from "../../engine/sql.ts";
import { counted, listed } from "../../engine/wording.ts";
import { namesOf } from "../args/fields.ts";
import { COMMON_NAME, type Keys } from "../args/join-key.ts";
import { sizeOf } from "../args/quantity.ts";
import { termsOf } from "../args/words.ts";
import { asText } from "../formula/term.ts";
import { folded } from "./condition-sql.ts";
import { loadTable } from "./load-table.ts";

/** One side's keys, as a table of: field (its place in `fields`), id, exact, tidy and loose. */
export interface KeyTable {
  layer: Layer;
  fields: Field[];
  table: string;
}

export interface Pair {
  own: Field;
  other: Field;
}

/** `tidy` is a key without regard to case and spaces, and `loose` is that without the zeros that a number would lose. */
export async function loadKeys(engine: Engine, layer: Layer, key?: Field): Promise<KeyTable> {
  const fields = key
    ? [layer.field(key.name)]
    : layer.fields.filter(({ name, type }) => /text|integer|real/.test(type) && !sizeOf(name));
  if (fields.length === 0)
    throw new Failure(`${layer.name} has no field to join by. To join by place, use a spatial join.`);
  const { duckdb, table } = await loadTable(engine, layer, namesOf(fields));
  const columns = fields.map(({ name, type }, index) => {
    // Measurements are no keys, unless they were named as one.
    const whole = type === "real" && !key ? ` WHERE ${quoted(name)} = floor(${quoted(name)})` : "";
    return `SELECT ${index} AS field, ${quoted(ROW_ID)} AS id, ${asText({ type, sql: quoted(name) })} AS exact FROM ${table}${whole}`;
  });
  const tidy = folded(String.raw`regexp_replace(exact, '[\s\p{Z}]+', ' ', 'g')`);
  const loose = String.raw`regexp_replace(tidy, '^0*(\d+)(\.0+)?$', '\1')`;
  const tidied = `SELECT *, ${tidy} AS tidy FROM (${columns.join(" UNION ALL ")})`;
  return { layer, fields, table: duckdb.keep(`SELECT *, ${loose} AS loose FROM (${tidied}) WHERE tidy != ''`) };
}

export const keysOf = ({ layer, fields, table }: KeyTable, key: Field): string =>
  `(FROM ${table} WHERE field = ${fields.indexOf(layer.field(key.name))})`;

/**
 * A table of: id, partner, how (0 exact, 1 tidy, 2 loose) and rivals (how many could be it), with one row for each row that has a
 * partner. The strictest match wins, so "01" and "1" stay apart where the other side has both. Then the first row does.
 */
export function matchRows(duckdb: DuckDb, own: KeyTable, other: KeyTable, pair: Pair): string {
  const ways = ["exact", "tidy", "loose"].map(
    (form, how) =>
      `SELECT a.id, b.partner, ${how} AS how, b.rivals FROM ${keysOf(own, pair.own)} a JOIN
       (SELECT ${form}, min(id) AS partner, count(*) AS rivals FROM ${keysOf(other, pair.other)} GROUP BY 1) b USING (${form})`,
  );
  return duckdb.keep(
    `SELECT id, arg_min(partner, how) AS partner, min(how) AS how, arg_min(rivals, how) AS rivals FROM (${ways.join(" UNION ALL ")}) GROUP BY id`,
  );
}

function namesAgree({ own, other }: Pair): boolean {
  const [a, b] = [own, other].map(({ name }) => termsOf(name).filter((term) => !COMMON_NAME.test(term)));
  return a!.some((x) =>
    b!.some((y) => x === y || (Math.min(x.length, y.length) > 2 && (x.includes(y) || y.includes(x)))),
  );
}

/** The pairs of fields that share at least half the values of one of them, best first. */
export function likelyPairs(
  duckdb: DuckDb,
  own: KeyTable,
  other: KeyTable,
): (Pair & { shared: number; telling: boolean })[] {
  const distinct = ({ table }: KeyTable) =>
    `(SELECT field, loose, count(*) OVER (PARTITION BY field) AS size, sum(count(*)) OVER (PARTITION BY field) AS filled FROM ${table} GROUP BY 1, 2)`;
  const found = duckdb.select(
    `SELECT a.field, b.field, count(*), coalesce(count(*) = count(TRY_CAST(loose AS BIGINT)) AND max(TRY_CAST(loose AS BIGINT)) <= 10 * count(*), false)
     FROM ${distinct(own)} a JOIN ${distinct(other)} b USING (loose)
     WHERE ${other.fields.length === 1} OR b.size * 2 >= b.filled OR a.size * 2 >= a.filled
     GROUP BY 1, 2 HAVING count(*) * 2 >= least(max(a.size), max(b.size)) ORDER BY 3 DESC, 1, 2`,
  );
  return Array.from(found, ([a, b, shared, small]) => {
    const pair = { own: own.fields[Number(a)]!, other: other.fields[Number(b)]! };
    // Any two tables that number their rows have 1, 2, 3 in common.
    return { ...pair, shared: Number(shared), telling: !small || namesAgree(pair) };
  });
}

export const sayPair = ({ own, other }: Pair): string => `${own.name} = ${other.name}`;

/** The one way in which the values pair the rows up. Where there is none, or several that disagree, the user must say. */
export function findKeys(duckdb: DuckDb, own: KeyTable, other: KeyTable, known: Keys): Pair {
  const all = likelyPairs(duckdb, own, other);
  const telling = all.filter((pair) => pair.telling);
  const pool = telling.length > 0 && telling[0]!.shared * 2 >= all[0]!.shared ? telling : all;
  const [best, ...rivals] = pool.filter(({ shared }) => shared * 2 >= pool[0]!.shared).slice(0, 6);
  const sides = `${own.layer.name} and ${other.layer.name}`;
  if (!best) {
    const said = known.own ?? known.other;
    throw new Failure(
      `${sides} have no fields whose values match${said ? ` for ${said.name}` : ""}. Name the key of each, as in "on code = id".`,
    );
  }
  const matches = matchRows(duckdb, own, other, best);
  const disagrees = (rival: Pair) =>
    duckdb.numbers(
      `SELECT count(*) FROM ${matches} a JOIN ${matchRows(duckdb, own, other, rival)} b USING (id) WHERE a.partner != b.partner AND b.rivals = 1`,
    )[0]! > 0;
  if ((best.telling || known.own || known.other) && !rivals.some(disagrees)) return best;
  const options = [best, ...rivals].map((pair) => `${sayPair(pair)} (${counted(pair.shared, "value")} in common)`);
  throw new Failure(
    `Which fields link ${sides}? It could be ${listed(options, "or")}. Ask again with, say, "on ${sayPair(best)}".`,
  );
}
