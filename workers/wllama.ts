import { expose } from "comlink";
import { wllamaEngine } from "../src/models/wllama-engine.ts";

expose(wllamaEngine());
