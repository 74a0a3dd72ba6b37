import { expose } from "comlink";
import { webllmEngine } from "../src/models/webllm-engine.ts";

expose(webllmEngine());
