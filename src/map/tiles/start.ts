import { browserPlatform } from "../../engine/browser-platform.ts";
import { Engine } from "../../engine/engine.ts";
import { TileServer } from "./tile-server.ts";

/** Starts the engines of a worker. */
export async function startTileServer(): Promise<TileServer> {
  return new TileServer(await Engine.start(await browserPlatform()));
}
