import { expose } from "comlink";
import { browserPlatform } from "../src/engine/browser-platform.ts";
import { Engine } from "../src/engine/engine.ts";
import { TableServer } from "../src/table/table-server.ts";

expose(new TableServer(browserPlatform().then((platform) => Engine.start(platform))));
