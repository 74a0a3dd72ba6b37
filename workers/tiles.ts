import { expose } from "../src/engine/expose.ts";
import { atlasTile } from "../src/map/atlas-tiles.ts";
import type { TileWorker } from "../src/map/tile-client.ts";
import type { TileServer } from "../src/map/tiles/tile-server.ts";

// The basemap must not wait for the engines, so they load with the first layer.
let started: Promise<TileServer> | undefined;
const server = () => (started ??= import("../src/map/tiles/start.ts").then((module) => module.startTileServer()));

expose({
  atlasTile,
  start: () => server().then(() => {}),
  open: async (...args) => (await server()).open(...args),
  close: async (key) => (await started)?.close(key),
  setRows: async (...args) => (await server()).setRows(...args),
  setAppearance: async (...args) => (await server()).setAppearance(...args),
  lasso: async (...args) => (await server()).lasso(...args),
  selectionBounds: async (...args) => (await server()).selectionBounds(...args),
  drawn: async (...args) => (await server()).drawn(...args),
  shapes: async (...args) => (await server()).shapes(...args),
  picture: async (...args) => (await server()).picture(...args),
  inspect: async (...args) => (await server()).inspect(...args),
} satisfies TileWorker);
