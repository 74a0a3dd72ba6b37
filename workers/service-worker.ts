/// <reference lib="webworker" />
import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { type Message, type MissingFiles, saveFiles } from "../src/offline/app-files.ts";
import { policyHeaders } from "../src/offline/policy.ts";

declare const self: ServiceWorkerGlobalScope;

const manifest = self.__WB_MANIFEST as { url: string; revision: string | null; bytes?: number }[];
const precache = new PrecacheController({
  plugins: [{ handlerWillRespond: async ({ request, response }) => withPolicy(request, response) }],
});
precache.addToCacheList(manifest);
const { cacheName } = precache.strategy;

registerRoute(new PrecacheRoute(precache));
// A tab that was opened before an update still asks for the files of its own release.
registerRoute(
  ({ url }) => url.href.startsWith(self.registration.scope),
  async ({ request }) =>
    withPolicy(request, (await caches.match(request.url, { cacheName })) ?? (await fetch(request))),
);

self.addEventListener("install", (event) => {
  // The first install saves nothing, so that the policy holds at once; the page then saves the files. An update
  // may take over whenever the last tab closes, so it has to be whole before it counts as installed.
  if (self.registration.active) event.waitUntil(listMissing().then((missing) => saveFiles(missing)));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

const handlers: Record<Message, () => Promise<unknown>> = {
  "list-missing": listMissing,
  "drop-old-releases": dropOldReleases,
  "take-over": () => self.skipWaiting(),
};

self.addEventListener("message", (event) => {
  const { type } = event.data as { type: Message };
  event.waitUntil(handlers[type]().then((answer) => event.ports[0]?.postMessage(answer)));
});

/** Adds the policy to pages and worker scripts, since a plain static host sends none. */
function withPolicy(request: Request, response: Response): Response {
  const runsCode = request.mode === "navigate" || request.destination.endsWith("worker");
  if (!runsCode || response.type === "opaqueredirect") return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(policyHeaders(new URL(request.url).pathname))) headers.set(name, value);
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

async function listMissing(): Promise<MissingFiles> {
  const saved = new Set(await savedKeys());
  const files = manifest.map(({ url, bytes = 0 }) => ({
    url: new URL(url, self.location.href).href,
    key: precache.getCacheKeyForURL(url)!,
    bytes,
  }));
  const totalBytes = files.reduce((sum, file) => sum + file.bytes, 0);
  return { cacheName, totalBytes, files: files.filter(({ key }) => !saved.has(key)) };
}

/** Asked for by a tab that has just opened. While any other tab is open, the older files may still be in use. */
async function dropOldReleases(): Promise<void> {
  const saved = await savedKeys();
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tabs = windows.filter(({ url }) => url.startsWith(self.registration.scope));
  // An update on its way keeps its files in the same cache.
  if (tabs.length > 1 || self.registration.installing || self.registration.waiting) return;
  const current = new Set(precache.getURLsToCacheKeys().values());
  const cache = await caches.open(cacheName);
  await Promise.all(saved.filter((key) => !current.has(key)).map((key) => cache.delete(key)));
}

async function savedKeys(): Promise<string[]> {
  const cache = await caches.open(cacheName);
  return (await cache.keys()).map(({ url }) => url);
}
