import { test as base, chromium, expect } from "@playwright/test";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer, get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sirv from "sirv";
import { serve } from "../src/cli/serve.ts";
import { policyHeaders } from "../src/offline/policy.ts";
import { expectAccessible } from "./accessible.ts";
import { DIST, launchOptions } from "./browser.ts";
import { buildHarness } from "./pwa-harness/build.ts";

const test = base.extend({
  // Starts a loopback server that is closed with the test.
  listen: async ({ page: _page }, use) => {
    const closers = [];
    await use(async (handler) => {
      const server = createServer(handler).listen(0, "127.0.0.1");
      await once(server, "listening");
      const close = () => server.close().closeAllConnections();
      closers.push(close);
      return { url: `http://127.0.0.1:${server.address().port}/`, close };
    });
    for (const close of closers) close();
  },
  // A static host as plain as they come: a sub-path, no headers, and index.html redirected to its folder.
  plainHost: async ({ listen }, use) => {
    await use(async (root) => {
      const host = { root, refuses: /^$/ };
      const { url, close } = await listen((request, response) => {
        if (!request.url.startsWith("/gis/") || host.refuses.test(request.url)) return response.writeHead(404).end();
        if (request.url === "/gis/index.html") return response.writeHead(301, { Location: "/gis/" }).end();
        request.url = request.url.slice("/gis".length);
        sirv(host.root, { dev: true })(request, response);
      });
      return Object.assign(host, { url: `${url}gis/`, close });
    });
  },
  // Another origin, which lets anyone in and notes who came.
  outside: async ({ listen }, use) => {
    const seen = [];
    const { url } = await listen(async (request, response) => {
      seen.push(`${request.method} ${request.url}`);
      const body = Buffer.concat(await request.toArray());
      response.writeHead(200, { "Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "authorization" });
      response.end(`got ${body.toString()}`);
    });
    await use({ url, seen });
  },
});

const ready = (page) => expect(page.getByText("Ready offline", { exact: true })).toBeVisible();
const button = (page, name) => page.getByRole("button", { name });
const lookForUpdate = (page) => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

const savedPaths = (page) =>
  page.evaluate(async () => {
    const cache = await caches.open((await caches.keys()).find((name) => name.includes("precache")));
    return (await cache.keys()).map(({ url }) => new URL(url).pathname.replace(location.pathname, ""));
  });

async function ask(page, worker, address) {
  await page.getByLabel("Address").fill(address);
  await button(page, worker).click();
  return page.locator("output");
}

test.describe("the built app", () => {
  test("needs at most 1 MB for its first screen", async ({ browser, listen }) => {
    const server = await serve({ root: DIST, port: 0 });
    // Counted on the wire, so that workers' requests and compression are taken as they are.
    const files = [];
    const meter = await listen((request, response) =>
      get(new URL(request.url, server.url), { headers: request.headers }, (answer) => {
        if (request.method === "GET")
          files.push({ path: request.url, bytes: Number(answer.headers["content-length"] ?? 0) });
        answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      }).on("error", () => response.destroy()),
    );
    // Without the service worker, only what the screen itself asks for is loaded.
    const page = await browser.newPage({ serviceWorkers: "block" });
    await page.goto(meter.url);
    await expect(button(page, /outside request/)).toBeVisible();
    await page.waitForLoadState("networkidle");
    await page.close();
    await server.close();

    const total = files.reduce((sum, file) => sum + file.bytes, 0);
    console.log(`First screen: ${Math.round(total / 1000)} kB in ${files.length} requests`);
    expect(total).toBeGreaterThan(10_000);
    expect(total, JSON.stringify(files, null, 1)).toBeLessThanOrEqual(1_000_000);
  });

  test("is installable, and whole after the server has stopped", async () => {
    const server = await serve({ root: DIST, port: 0 });
    // A browser installs nothing from a private window, which Playwright's usual context is.
    const context = await chromium.launchPersistentContext("", launchOptions());
    const page = await context.newPage();
    await page.goto(server.url);
    await ready(page);
    const devTools = await context.newCDPSession(page);
    expect(await devTools.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });

    await server.close();
    await page.reload();
    await ready(page);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    const files = readdirSync(DIST, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) =>
        join(entry.parentPath, entry.name)
          .slice(DIST.length + 1)
          .replaceAll("\\", "/"),
      )
      .filter((path) => !/\.gz$|^cli\/|^service-worker\.js$/.test(path));
    expect((await savedPaths(page)).toSorted()).toEqual(files.toSorted());
    const sample = await page.evaluate(async () => (await fetch("sample/boroughs.geojson")).json());
    expect(sample.features).toHaveLength(33);
    await context.close();
  });

  test("works under a sub-path of a host that sends no headers, offline too", async ({ page, plainHost }) => {
    const host = await plainHost(DIST);
    await page.goto(host.url);
    await ready(page);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    host.close();
    await page.reload();
    await ready(page);
  });

  test("lets no script reach other origins but those built from workers/outside-*.ts", () => {
    const allowed = readdirSync(DIST, { recursive: true, encoding: "utf8" })
      .map((path) => `/${path.replaceAll("\\", "/")}`)
      .filter((path) => path.endsWith(".js") && /https:|ws:/.test(policyHeaders(path)["Content-Security-Policy"]))
      .map((path) => path.replace(/^.*\/(.+)-[\w-]{8}\.js$/, "$1.ts"));
    const sources = readdirSync(join(import.meta.dirname, "../workers")).filter((name) => name.startsWith("outside-"));
    expect(allowed.toSorted()).toEqual(sources.toSorted());
  });

  test("ships the licences of the LGPL libraries", () => {
    const packages = readFileSync(join(DIST, "licences/packages.txt"), "utf8");
    expect(packages).toMatch(/= gdal3\.js .*\s+GNU LESSER/);
    expect(packages).toMatch(/= geos-wasm .*\s+GNU LESSER/);
  });
});

test.describe("the policy and updates", () => {
  let folder;
  const release = (number) => join(folder, String(number));
  test.beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "mapsay-releases-"));
    for (const number of [1, 2]) await buildHarness(number, release(number));
  });
  test.afterAll(() => rmSync(folder, { recursive: true }));

  test("the launcher's headers alone keep a worker from another origin", async ({ browser, outside }) => {
    const server = await serve({ root: release(1), port: 0 });
    const page = await browser.newPage({ serviceWorkers: "block" });
    await page.goto(server.url);
    await expect(await ask(page, "Inside worker", server.url)).toHaveText(/^reached/);
    await expect(await ask(page, "Inside worker", outside.url)).toHaveText(/^blocked/);
    expect(outside.seen).toEqual([]);
    await expect(await ask(page, "Outside worker", outside.url)).toHaveText("got hello");
    await page.close();
    await server.close();
  });

  test("on a plain host the policy holds from the first visit", async ({ page, plainHost, outside }) => {
    const host = await plainHost(release(1));
    host.refuses = /icon-512/; // The offline copy never completes, and the policy must not wait for it.
    await page.goto(`${host.url}#request=kept`);
    await expect(await ask(page, "Inside worker", outside.url)).toHaveText(/^blocked/);
    expect(outside.seen).toEqual([]);
    expect(page.url()).toContain("#request=kept");
    await expect(await ask(page, "Outside worker", outside.url)).toHaveText("got hello");
  });

  test("the app says so where nothing enforces the policy", async ({ browser, plainHost }) => {
    const page = await browser.newPage({ serviceWorkers: "block" });
    await page.goto((await plainHost(release(1))).url);
    await expect(page.getByText("Online only")).toBeVisible();
    await button(page, "No outside requests").click();
    await expect(page.getByRole("dialog")).toContainText("not enforcing");
    await page.close();
  });

  test("outside requests are listed without secrets, and so are blocked ones", async ({ page, plainHost, outside }) => {
    await page.goto((await plainHost(release(1))).url);
    await button(page, "No outside requests").click();
    await expect(page.getByRole("dialog")).toContainText("Nothing to list");
    await page.keyboard.press("Escape");

    await expect(await ask(page, "Outside worker", `${outside.url}chat?key=secret`)).toHaveText("got hello");
    await page.evaluate((url) => fetch(url).catch(() => {}), `${outside.url}leak?key=secret`);
    await button(page, "1 outside request").click();
    const rows = page.getByRole("listitem");
    await expect(rows.locator("code")).toHaveText([`Blocked ${outside.url}leak`, `POST ${outside.url}chat`]);
    await expect(rows.last()).toContainText("Probe");
    expect(outside.seen.join()).not.toContain("leak");
    await expectAccessible(page, "dialog");

    await page.reload();
    await button(page, "1 outside request").click();
    await button(page, "Clear list").click();
    await expect(page.getByRole("dialog")).toContainText("Nothing to list");
  });

  test("a broken download is not called ready, and carries on when retried", async ({ page, plainHost }) => {
    const host = await plainHost(release(1));
    host.refuses = /boroughs/;
    await page.goto(host.url);
    await expect(button(page, "Retry")).toBeVisible();
    await expect(page.getByText("Ready offline")).toBeHidden();
    host.refuses = /icon-192/; // Saved before the failure, so not needed again.
    await button(page, "Retry").click();
    await ready(page);
  });

  test("an update waits for the run and a click, and leaves other tabs whole", async ({ context, plainHost }) => {
    const host = await plainHost(release(1));
    const openTab = async () => {
      const tab = await context.newPage();
      await tab.goto(host.url);
      await ready(tab);
      // A browser that has just started holds back update checks until a tab has gone quiet in the foreground.
      await tab.evaluate(async () => (await (await navigator.serviceWorker.ready).update()).scope);
      return tab;
    };
    const other = await openTab();
    const page = await openTab();
    await page.getByLabel("Busy").check();

    host.root = release(2);
    await lookForUpdate(page);
    await expect(button(other, "Update Mapsay")).toBeVisible();
    await expect(button(page, "Update Mapsay")).toBeHidden();
    host.close(); // An update on offer is already whole.

    await page.getByLabel("Busy").uncheck();
    await other.getByLabel("Busy").check();
    await expect(page.getByRole("heading")).toHaveText("Release 1");
    // As when the browser holds the update back.
    await page.evaluate(() => {
      const post = Reflect.get(ServiceWorker.prototype, "postMessage");
      ServiceWorker.prototype.postMessage = function (...message) {
        window.letThrough = () => post.apply(this, message);
      };
    });
    await button(page, "Update Mapsay").click();
    await expect(page.getByText("Updating…")).toBeVisible();
    await page.evaluate(() => letThrough());
    await expect(page.getByRole("heading")).toHaveText("Release 2");
    await ready(page);

    await expect(other.getByLabel("Busy")).toBeChecked();
    await expect(await ask(other, "Inside worker", host.url)).toHaveText("reached in release 1");
    await other.getByLabel("Busy").uncheck();
    await button(other, "Update Mapsay").click();
    await expect(other.getByRole("heading")).toHaveText("Release 2");

    const probes = async () => (await savedPaths(page)).filter((path) => path.includes("inside-probe"));
    expect(await probes()).toHaveLength(2);
    await other.close();
    await page.reload();
    await ready(page);
    expect(await probes()).toHaveLength(1);
  });
});
