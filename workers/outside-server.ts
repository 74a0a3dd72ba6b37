import { expose } from "comlink";
import { serverEngine } from "../src/models/server-engine.ts";
import { loggedFetch } from "../src/offline/outside-log.ts";

expose(serverEngine(loggedFetch("Model server")));
