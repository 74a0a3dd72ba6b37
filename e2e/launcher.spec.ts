import { expect, test } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { serve } from "../src/cli/serve.ts";
import { DIST } from "./browser.ts";

// Playwright forces colour, which Node warns of where NO_COLOR is set.
const env = { ...process.env, FORCE_COLOR: undefined };
const launch = (...args) => spawn(process.execPath, [join(DIST, "cli/mapsay.mjs"), "--no-open", ...args], { env });

async function run(...args) {
  const child = launch(...args);
  const [out, error, [code]] = await Promise.all([child.stdout.toArray(), child.stderr.toArray(), once(child, "exit")]);
  return { code, out: out.join(""), error: error.join("") };
}

test("the launcher serves the app, and prints its address with the request", async () => {
  const child = launch("--port", "0", "buffer cafés by 5 m & clip");
  try {
    const [address] = /http\S+/.exec(String(await once(child.stdout, "data")));
    expect(new URL(address).hostname).toBe("127.0.0.1");
    expect(new URL(address).hash).toBe("#request=buffer%20caf%C3%A9s%20by%205%20m%20%26%20clip");
    const response = await fetch(address);
    expect(await response.text()).toContain("<title>Mapsay</title>");
    expect(response.headers.get("Content-Encoding")).toBe("gzip");
    expect(response.headers.get("Content-Security-Policy")).toContain("connect-src 'self' blob: data:;");
  } finally {
    child.kill();
  }
});

test("a second launcher points to the Mapsay that already runs", async () => {
  const server = await serve({ root: DIST, port: 0 });
  const result = await run("--port", new URL(server.url).port, "ls");
  await server.close();
  expect(result).toMatchObject({ code: 0, out: `Mapsay is already running at ${server.url}#request=ls\n` });
});

test("a port that another program holds is reported", async () => {
  const other = createServer((_request, response) => response.end("someone else")).listen(0, "127.0.0.1");
  await once(other, "listening");
  const { port } = other.address();
  const result = await run("--port", String(port));
  other.close();
  expect(result).toMatchObject({ code: 1, error: expect.stringContaining(`Port ${port} is taken`) });
});

test("a bad flag gets one line and a failing exit code", async () => {
  expect(await run("--prot")).toEqual({ code: 1, out: "", error: expect.stringMatching(/^There is no option .*\n$/) });
});
