import { expose } from "comlink";
import { downloader } from "../src/models/downloader.ts";
import { loggedFetch } from "../src/offline/outside-log.ts";

expose(downloader(loggedFetch("Model download")));
