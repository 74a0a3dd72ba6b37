import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { serve } from "./serve.ts";

const folder = mkdtempSync(join(tmpdir(), "mapsay-serve-"));
const root = join(folder, "app");
mkdirSync(root);
writeFileSync(join(root, "index.html"), "the page");
writeFileSync(join(folder, "private.txt"), "not the app's");
afterAll(() => rmSync(folder, { recursive: true }));

async function start(base) {
  const server = await serve({ root, port: 0, base });
  onTestFinished(() => server.close());
  return server;
}

test.each(["gis", "/gis", "/gis/"])("serves under the sub-path %s and nowhere else", async (base) => {
  const { url } = await start(base);
  expect(new URL(url).pathname).toBe("/gis/");
  expect(await (await fetch(url.slice(0, -1))).text()).toBe("the page");
  expect((await fetch(new URL("/", url))).status).toBe(404);
});

test("serves nothing from outside its folder, and survives odd requests", async () => {
  const { url } = await start();
  for (const path of ["..%2Fprivate.txt", "..%5Cprivate.txt", "%00", "%E0%A4%A"]) {
    expect((await fetch(url + path)).status).toBe(404);
  }
  expect(await (await fetch(url, { headers: { Range: "bytes=5-2" } })).text()).toBe("the page");
});

test("closing ends a kept-alive connection", async () => {
  const server = await start();
  await (await fetch(server.url)).text();
  await server.close();
  await expect(fetch(server.url)).rejects.toThrow("fetch failed");
});

test("says how to build when there is no app", async () => {
  await expect(serve({ root: folder, port: 0 })).rejects.toThrow("npm run build");
});
