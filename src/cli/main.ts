#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import open from "open";
import { readArguments, USAGE } from "./arguments.ts";
import { appUrl, serve } from "./serve.ts";

// This file is built into cli/ inside the app's folder.
const APP = fileURLToPath(new URL("..", import.meta.url));

async function main(): Promise<void> {
  const options = readArguments(process.argv.slice(2));
  if (options.help) return console.log(USAGE);

  const { url, started } = await serveOrJoin(options.port);
  const address = options.request ? `${url}#request=${encodeURIComponent(options.request)}` : url;
  console.log(started ? `Mapsay is at ${address}\nPress Ctrl+C to stop.` : `Mapsay is already running at ${address}`);
  if (options.open) await open(address).catch(() => console.error("No browser could be started. Open that address."));
}

async function serveOrJoin(port: number): Promise<{ url: string; started: boolean }> {
  try {
    return { url: (await serve({ root: APP, port })).url, started: true };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
    if (await servesMapsay(appUrl(port))) return { url: appUrl(port), started: false };
    const problem = code === "EACCES" ? "is not open to your account" : "is taken by another program";
    throw new Error(`Port ${port} ${problem}. Choose another with --port.`, { cause: error });
  }
}

async function servesMapsay(url: string): Promise<boolean> {
  try {
    const response = await fetch(`${url}manifest.webmanifest`, {
      redirect: "error",
      signal: AbortSignal.timeout(5000),
    });
    return ((await response.json()) as { name?: string }).name === "Mapsay";
  } catch {
    return false;
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
