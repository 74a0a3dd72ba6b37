import { Failure } from "../../engine/failure.ts";
import { type Field, type Value, withoutZone } from "../../engine/field.ts";
import type { Layer } from "../../engine/layer.ts";
import { counted, listed } from "../../engine/wording.ts";
import { namesOf } from "../args/fields.ts";
import { COMMON_NAME, type Keys } from "../args/join-key.ts";
import { sizeOf } from "../args/quantity.ts";
import { termsOf } from "../args/words.ts";

/** One field's keys, for the rows that have one. */
export interface KeyColumn {
  field: Field;
  fids: number[];
  exact: string[];
}

/** The fields of a layer that could be its key. */
export interface KeyTable {
  layer: Layer;
  columns: KeyColumn[];
}

export interface Pair {
  own: KeyColumn;
  other: KeyColumn;
}

/** A key without regard to case and spaces. */
const tidy = (key: string): string => key.replaceAll(/\s+/g, " ").trim().normalize().toLowerCase();

/** That, and without the zeros that a number would lose. */
export const loose = (key: string): string => tidy(key).replace(/^0*(\d+)(\.0+)?$/, "$1");

const WAYS = [(key: string) => key, tidy, loose];

function asKey(value: NonNullable<Value>, { type }: Field): string {
  if (type === "boolean") return value ? "true" : "false";
  return type === "datetime" ? withoutZone(String(value)).replace(/\.0+$/, "") : String(value);
}

function readColumns(layer: Layer, fields: readonly Field[], named: boolean): KeyColumn[] {
  const columns = fields.map((field): KeyColumn => ({ field, fids: [], exact: [] }));
  for (const { fid, values } of layer.rows(namesOf(fields), false)) {
    for (const [index, { field, fids, exact }] of columns.entries()) {
      const value = values[index]!;
      // Measurements are no keys, unless they were named as one.
      if (value === null || (!named && field.type === "real" && !Number.isInteger(value))) continue;
      const key = asKey(value, field);
      if (key.trim() === "") continue;
      fids.push(fid);
      exact.push(key);
    }
  }
  return columns;
}

export function loadKeys(layer: Layer, key?: Field): KeyTable {
  const fields = key
    ? [layer.field(key.name)]
    : layer.fields.filter(({ name, type }) => /text|integer|real/.test(type) && !sizeOf(name));
  if (fields.length === 0)
    throw new Failure(`${layer.name} has no field to join by. To join by place, use a spatial join.`);
  return { layer, columns: readColumns(layer, fields, key !== undefined) };
}

/** For each of the own keys. */
export interface Matches {
  /** The place of its partner among the other keys, or -1. */
  partners: Int32Array;
  /** 0 exactly, 1 but for case and spaces, 2 but for zeros too. */
  ways: Uint8Array;
  /** 1 if another row could have been the partner. */
  rivalled: Uint8Array;
}

/** The strictest match wins, so "01" and "1" stay apart where the other side has both. Then the first row does. */
function matchRows({ own, other }: Pair): Matches {
  const { length } = own.exact;
  const matches = {
    partners: new Int32Array(length).fill(-1),
    ways: new Uint8Array(length),
    rivalled: new Uint8Array(length),
  };
  for (const [way, form] of WAYS.entries()) {
    if (!matches.partners.includes(-1)) break;
    const firsts = new Map<string, number>();
    const repeated = new Uint8Array(other.exact.length);
    other.exact.forEach((key, place) => {
      const first = firsts.get(form(key));
      if (first === undefined) firsts.set(form(key), place);
      else repeated[first] = 1;
    });
    own.exact.forEach((key, row) => {
      const partner = matches.partners[row]! < 0 ? firsts.get(form(key)) : undefined;
      if (partner === undefined) return;
      matches.partners[row] = partner;
      matches.ways[row] = way;
      matches.rivalled[row] = repeated[partner]!;
    });
  }
  return matches;
}

function namesAgree({ own, other }: Pair): boolean {
  const [a, b] = [own, other].map(({ field }) => termsOf(field.name).filter((term) => !COMMON_NAME.test(term)));
  return a!.some((x) =>
    b!.some((y) => x === y || (Math.min(x.length, y.length) > 2 && (x.includes(y) || y.includes(x)))),
  );
}

/** The pairs of fields that share at least half the values of one of them, best first. */
export function likelyPairs(own: KeyTable, other: KeyTable): (Pair & { shared: number; telling: boolean })[] {
  const distinct = (column: KeyColumn) => {
    const keys = new Set(column.exact.map(loose));
    return { column, keys, varied: keys.size * 2 >= column.exact.length };
  };
  const theirs = other.columns.map(distinct);
  return own.columns
    .flatMap((column) => {
      const a = distinct(column);
      return theirs.flatMap((b) => {
        if (theirs.length > 1 && !a.varied && !b.varied) return [];
        const [fewer, more] = a.keys.size < b.keys.size ? [a.keys, b.keys] : [b.keys, a.keys];
        const common = [...fewer].filter((key) => more.has(key));
        if (common.length === 0 || common.length * 2 < fewer.size) return [];
        const pair = { own: column, other: b.column };
        // Any two tables that number their rows have 1, 2, 3 in common.
        const small = common.every((key) => Number(key) <= 10 * common.length);
        return { ...pair, shared: common.length, telling: !small || namesAgree(pair) };
      });
    })
    .toSorted((a, b) => b.shared - a.shared);
}

export const sayPair = ({ own, other }: Pair): string => `${own.field.name} = ${other.field.name}`;

/** Gives the id of a row's partner, when it is asked about rows in the order of their ids. */
export function partnersInOrder({ own, other }: Pair, { partners }: Matches): (fid: number) => number | null {
  let row = 0;
  return (fid) => {
    while (own.fids[row]! < fid) row++;
    return own.fids[row] === fid && partners[row]! >= 0 ? other.fids[partners[row]!]! : null;
  };
}

/** The one way in which the values pair the rows up. Where there is none, or several that disagree, the user must say. */
export function findKeys(own: KeyTable, other: KeyTable, known: Keys): [Pair, Matches] {
  if (known.own && known.other) {
    const pair = { own: own.columns[0]!, other: other.columns[0]! };
    return [pair, matchRows(pair)];
  }
  const all = likelyPairs(own, other);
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
  const matches = matchRows(best);
  const disagrees = (rival: Pair) => {
    const theirs = matchRows(rival);
    const [ours, other] = [partnersInOrder(best, matches), partnersInOrder(rival, theirs)];
    return rival.own.fids.some((fid, row) => {
      const partner = other(fid);
      return partner !== null && !theirs.rivalled[row] && (ours(fid) ?? partner) !== partner;
    });
  };
  if ((best.telling || known.own || known.other) && !rivals.some(disagrees)) return [best, matches];
  const options = [best, ...rivals].map((pair) => `${sayPair(pair)} (${counted(pair.shared, "value")} in common)`);
  throw new Failure(
    `Which fields link ${sides}? It could be ${listed(options, "or")}. Ask again with, say, "on ${sayPair(best)}".`,
  );
}
