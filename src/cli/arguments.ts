import { parseArgs } from "node:util";

/** Fixed, because the browser keeps its stored data by port. */
export const DEFAULT_PORT = 4326;

export const USAGE = `Usage: mapsay [--port N] [--no-open] ["request"]

Serves Mapsay to this computer and opens it in your browser, with the request typed in.

  --port N    The port to serve on (default ${DEFAULT_PORT}). The browser keeps separate data for each port.
  --no-open   Only print the address.
  --help      Show this text.`;

export interface Arguments {
  port: number;
  open: boolean;
  help: boolean;
  request: string;
}

const OPTIONS = {
  port: { type: "string" },
  "no-open": { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

export function readArguments(args: string[]): Arguments {
  // Not strict, because Node's own messages speak to programmers.
  const { values, positionals, tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    if (!Object.hasOwn(OPTIONS, token.name) || (token.name !== "port" && token.inlineValue)) {
      throw new Error(`There is no option ${args[token.index]}. Run "mapsay --help" to see the options.`);
    }
  }
  return {
    port: readPort(values.port ?? String(DEFAULT_PORT)),
    open: !values["no-open"],
    help: Boolean(values.help),
    request: positionals.join(" ").trim(),
  };
}

function readPort(value: string | boolean): number {
  if (typeof value === "string" && /^\d+$/.test(value) && Number(value) <= 65535) return Number(value);
  const given = typeof value === "string" ? `, not "${value}"` : "";
  throw new Error(`--port needs a whole number up to 65535${given}. Try --port 8080.`);
}
