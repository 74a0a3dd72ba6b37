/** What the page and the service worker agree on, to keep the app's own files for offline use. */
import { copyResponse } from "workbox-core";

export type Message = "list-missing" | "drop-old-releases" | "take-over";

export interface AppFile {
  url: string;
  /** Its key in the cache, which changes with its content. */
  key: string;
  bytes: number;
}

export interface MissingFiles {
  cacheName: string;
  files: AppFile[];
  /** The size of the whole release, saved files included. */
  totalBytes: number;
}

/** Downloads the files one at a time, which leaves the connection free for what the user is waiting for. */
export async function saveFiles(missing: MissingFiles, onProgress?: (fraction: number) => void): Promise<void> {
  const cache = await caches.open(missing.cacheName);
  let bytesLeft = missing.files.reduce((sum, file) => sum + file.bytes, 0);
  for (const { url, key, bytes } of missing.files) {
    onProgress?.(1 - bytesLeft / missing.totalBytes);
    const response = await fetch(url, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    // Some hosts redirect index.html to its folder, and a browser refuses to open a redirected response.
    await cache.put(key, response.redirected ? await copyResponse(response) : response);
    bytesLeft -= bytes;
  }
}
