import { expose } from "comlink";
import { browserPlatform } from "../src/engine/browser-platform.ts";
import { gisApi } from "../src/plan/gis-api.ts";

expose(gisApi(browserPlatform()));
