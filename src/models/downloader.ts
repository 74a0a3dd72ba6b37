import { Failure } from "../engine/failure.ts";
import type { Download } from "./catalog.ts";
import type { BrowserModel } from "./settings.ts";
import { isCached, keep, type Progress } from "./storage.ts";
import { webllmFiles } from "./webllm-files.ts";

export interface Downloader {
  /** Fetches a model into the browser's storage. `total` is 0 while the size is unknown. */
  download(download: Download, progress: Progress): Promise<BrowserModel>;
}

const BYTES_BETWEEN_REPORTS = 1e6;

export function downloader(send: typeof fetch): Downloader {
  async function get(address: string): Promise<Response> {
    // The model is kept once, in storage, and not again in the HTTP cache.
    const response = await send(address, { cache: "no-store" });
    if (response.ok) return response;
    throw new Failure(`${address} answered ${response.status}. Check the address, or load the model from a folder.`);
  }

  async function fetchAll(download: Download, progress: Progress): Promise<BrowserModel> {
    let total = download.model.bytes;
    let done = 0;
    let reported = 0;
    function count(bytes: number): void {
      done += bytes;
      if (done - reported < BYTES_BETWEEN_REPORTS) return;
      reported = done;
      progress(done, total);
    }

    if ("address" in download) {
      const response = await get(download.address);
      total ||= Number(response.headers.get("content-length"));
      await keep({ gguf: download.model.files[0] }, response.body ?? new Blob().stream(), count);
      return { ...download.model, bytes: done };
    }
    const { model } = download;
    for (const { place } of await webllmFiles(model, async (name) => (await get(model.weights + name)).text())) {
      if (!(await isCached(place))) await keep(place, (await get(place.address)).body ?? new Blob().stream(), count);
    }
    return model;
  }

  return {
    async download(download, progress) {
      try {
        return await fetchAll(download, progress);
      } catch (error) {
        // This is how fetch and the cache report a connection that failed or broke off.
        if (!(error instanceof Error) || !["TypeError", "NetworkError"].includes(error.name)) throw error;
        throw new Failure("The download failed. Check the connection and try again, or load the model from a folder.", {
          cause: error,
        });
      }
    },
  };
}
