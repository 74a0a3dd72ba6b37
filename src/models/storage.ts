import { Failure } from "../engine/failure.ts";

/** Where a model's file is kept: one of WebLLM's caches, under the address that WebLLM will ask for, or a GGUF file. */
export type Place = { cache: "webllm/config" | "webllm/model" | "webllm/wasm"; address: string } | { gguf: string };

export type Progress = (done: number, total: number) => void;

async function ggufFolder(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle("chat-models", { create: true });
}

export async function readGguf(name: string): Promise<File> {
  return (await (await ggufFolder()).getFileHandle(name)).getFile();
}

export async function isCached({ cache, address }: Extract<Place, { cache: string }>): Promise<boolean> {
  return (await (await caches.open(cache)).match(address)) !== undefined;
}

/** Stops at once on a file that is no GGUF, such as the web page about one. */
function ggufOnly(name: string): TransformStream<Uint8Array, Uint8Array> {
  let start = "";
  function check(): void {
    if (start !== "GGUF") throw new Failure(`${name} is not a GGUF model. Choose the model's own .gguf file.`);
  }
  return new TransformStream({
    transform(chunk, next) {
      start += String.fromCharCode(...chunk.subarray(0, 4 - start.length));
      if (start.length === 4) check();
      next.enqueue(chunk);
    },
    flush: check,
  });
}

/** Writes one file. Both kinds of storage take it only once it is whole. */
export async function keep(
  place: Place,
  body: ReadableStream<Uint8Array>,
  onBytes: (count: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const counted = body.pipeThrough(
    new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next) {
        onBytes(chunk.length);
        next.enqueue(chunk);
      },
    }),
    { signal },
  );
  try {
    if ("gguf" in place) {
      const file = await (await ggufFolder()).getFileHandle(place.gguf, { create: true });
      await counted.pipeThrough(ggufOnly(place.gguf)).pipeTo(await file.createWritable());
    } else {
      await (await caches.open(place.cache)).put(place.address, new Response(counted));
    }
  } catch (error) {
    if (!(error instanceof Error) || error.name !== "QuotaExceededError") throw error;
    throw new Failure("The browser has no room for this model. Free some disk space, or choose a smaller model.", {
      cause: error,
    });
  }
}
