import type { JsonSchema } from "../../ops/define.ts";
import { patternToEbnf, UNSAFE } from "./pattern.ts";

/** The part of JSON Schema that shapes a grammar. Bounds on numbers are left to the plan's check. */
interface Shape {
  type?: string;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Shape[];
  pattern?: string;
  properties?: Record<string, Shape>;
  required?: string[];
  items?: Shape;
  /** The array may end after any of these, once it has `minItems`. */
  prefixItems?: Shape[];
  minItems?: number;
  maxItems?: number;
}

const literal = (text: string): string => JSON.stringify(text);
const QUOTE = literal('"');
const COMMA = literal(",");

const PLAIN: Record<string, string> = {
  string: String.raw`${QUOTE} ([^${UNSAFE}] | "\\" ["\\nt])* ${QUOTE}`,
  integer: `"-"? ("0" | [1-9] [0-9]{0,14})`,
  number: `"-"? ("0" | [1-9] [0-9]{0,14}) ("." [0-9]{1,15})?`,
  boolean: `"true" | "false"`,
  null: `"null"`,
};

/**
 * The EBNF for compact JSON that fits a schema, in the dialect that WebLLM and llama.cpp share. Their own converters
 * allow whitespace, which nearly doubles the tokens and on which some models loop.
 */
export function toGrammar(schema: JsonSchema): string {
  const names = new Map<string, string>();

  /** Equal parts share a rule, which keeps the grammar quick to compile. */
  function named(body: string): string {
    if (!names.has(body)) names.set(body, `r${names.size}`);
    return names.get(body)!;
  }

  const rule = (shape: Shape): string => named(bodyOf(shape));

  function objectBody({ properties = {}, required = [] }: Shape): string {
    const keys = Object.keys(properties);
    const member = (key: string): string => `${literal(`${JSON.stringify(key)}:`)} ${rule(properties[key]!)}`;
    const later = (key: string): string => `(${COMMA} ${member(key)})${required.includes(key) ? "" : "?"}`;
    // Any member up to the first required one can open the object, and so have no comma before it.
    const firstRequired = keys.findIndex((key) => required.includes(key));
    const openings = keys
      .slice(0, firstRequired < 0 ? undefined : firstRequired + 1)
      .map((key, index) => [member(key), ...keys.slice(index + 1).map(later)].join(" "));
    return keys.length > 0 ? `"{" (${openings.join(" | ")})${firstRequired < 0 ? "?" : ""} "}"` : `"{}"`;
  }

  function arrayBody({ items = {}, prefixItems, minItems = 0, maxItems }: Shape): string {
    const [first = items, ...others] = prefixItems ?? [];
    const rest = prefixItems
      ? others.reduceRight((tail, item, at) => `(${COMMA} ${rule(item)} ${tail})${at + 1 < minItems ? "" : "?"}`, "")
      : `(${COMMA} ${rule(items)}){${Math.max(minItems - 1, 0)},${maxItems ? maxItems - 1 : ""}}`;
    return `"[" (${rule(first)} ${rest})${minItems > 0 ? "" : "?"} "]"`;
  }

  function bodyOf(shape: Shape): string {
    const values = "const" in shape ? [shape.const] : shape.enum;
    const choices = values?.map((value) => literal(JSON.stringify(value))) ?? shape.anyOf?.map(rule);
    if (choices?.length) return [...new Set(choices)].join(" | ");
    if (shape.type === "object") return objectBody(shape);
    if (shape.type === "array") return arrayBody(shape);
    const pattern = shape.pattern && patternToEbnf(shape.pattern);
    if (pattern) return `${QUOTE} ${pattern} ${QUOTE}`;
    // An empty choice would abort WebLLM's grammar engine, so it stops here.
    const plain = choices ? undefined : PLAIN[shape.type ?? ""];
    if (!plain) throw new Error(`No grammar can be made for the schema ${JSON.stringify(shape)}.`);
    return plain;
  }

  const root = bodyOf(schema);
  return [`root ::= ${root}`, ...Array.from(names, ([body, name]) => `${name} ::= ${body}`), ""].join("\n");
}
