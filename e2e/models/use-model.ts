import type { Locator, Page } from "@playwright/test";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { startLlamaServer } from "./llama-server.ts";
import { serveFile } from "./loopback.ts";
import { closePlanner, connectServer, fetchFromLink, finishSetUp, openPlanner } from "./planner-dialog.ts";
import { standInModel } from "./stand-in.ts";

export interface PreparedModel {
  /** Sets the model up through the dialog, planning everything, in a page where the app is open. */
  apply(page: Page): Promise<void>;
  close(): Promise<void>;
}

function prepared(start: (dialog: Locator) => Promise<void>, server?: { close(): Promise<void> }): PreparedModel {
  return {
    async apply(page) {
      const dialog = await openPlanner(page);
      await start(dialog);
      await finishSetUp(dialog);
      await dialog.getByLabel("Let the model plan everything").check();
      await closePlanner(dialog);
    },
    close: async () => server?.close(),
  };
}

async function modelFile(path: string): Promise<string> {
  if (path && !existsSync(path)) throw new Error(`${path} does not exist. Give the path of a .gguf file.`);
  return path || standInModel();
}

/** `spec` is `wllama[:FILE.gguf]`, `llama-server[:FILE.gguf]` or `server:URL#MODEL`. */
export async function prepareModel(spec: string): Promise<PreparedModel> {
  const [kind] = spec.split(":");
  const rest = spec.slice(kind.length + 1);
  if (kind === "wllama") {
    const server = await serveFile(await modelFile(rest));
    return prepared((dialog) => fetchFromLink(dialog, server.url), server);
  }
  if (kind === "llama-server") {
    const file = await modelFile(rest);
    const server = await startLlamaServer(file);
    return prepared((dialog) => connectServer(dialog, server.url, basename(file, ".gguf")), server);
  }
  const [address, model] = rest.split("#");
  if (kind === "server" && model) {
    return prepared((dialog) => connectServer(dialog, address, model, process.env.MAPSAY_MODEL_KEY));
  }
  throw new Error(`"${spec}" names no model. Use wllama[:FILE.gguf], llama-server[:FILE.gguf] or server:URL#MODEL.`);
}
