const TOKEN = /\[\^?(?:\\.|[^\]\\])+\]|\(\?:|\{\d+(?:,\d*)?\}|\\.|./gsu;
const BEYOND_EBNF = /\(\?[^:]|\\[^dw\W]|[*+?}]\?/;
const SHORTHANDS: Record<string, string> = { "\\d": "0-9", "\\w": "A-Za-z0-9_" };

/** What a JSON string cannot hold without an escape. */
export const UNSAFE = String.raw`"\\\x00-\x1F`;

/** The two engines differ on how to escape a sign in a class, and agree on its code. */
const coded = (sign: string): string => `\\x${sign.charCodeAt(0).toString(16).padStart(2, "0")}`;

function characterClass(token: string): string {
  const negated = token.startsWith("[^");
  const members = token
    .slice(negated ? 2 : 1, -1)
    .replaceAll(/\\.|^-|-$/g, (member) => SHORTHANDS[member] ?? coded(member.at(-1)!));
  return `[${negated ? `^${UNSAFE}` : ""}${members}]`;
}

/** A JSON Schema `pattern` as EBNF, or undefined if it is not anchored or uses what EBNF lacks, such as lookahead. */
export function patternToEbnf(pattern: string): string | undefined {
  const body = /^\^(.*)\$$/s.exec(pattern)?.[1];
  if (!body || BEYOND_EBNF.test(body)) return undefined;
  const parts = (body.match(TOKEN) ?? []).map((token) => {
    if (/^([*+?]|\{.+\})$/.test(token)) return token;
    if (/^(\(|\(\?:|\)|\|)$/.test(token)) return ` ${token[0]}`;
    if (token === ".") return ` [^${UNSAFE}]`;
    if (token in SHORTHANDS) return ` [${SHORTHANDS[token]}]`;
    if (token.startsWith("[")) return ` ${characterClass(token)}`;
    const inJson = JSON.stringify(token.replace(/^\\/, "")).slice(1, -1);
    return ` ${JSON.stringify(inJson)}`;
  });
  return `(${parts.join("")} )`;
}
