import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { listen, type Loopback } from "./loopback.ts";
import { CACHE } from "./stand-in.ts";

const runs = (program: string): boolean => spawnSync(program, ["--version"]).status === 0;

function findOrInstall(): string {
  const prefix = join(CACHE, "llama.cpp");
  const installed = join(prefix, "bin", "llama-server");
  const found = ["llama-server", installed].find(runs);
  if (found) return found;
  const { status } = spawnSync("micromamba", ["create", "-qy", "-p", prefix, "-c", "conda-forge", "llama.cpp=*=cpu*"], {
    stdio: "inherit",
  });
  if (status === 0) return installed;
  throw new Error("llama-server was not found and could not be installed. Put it, or micromamba, on the PATH.");
}

async function isReady(url: string): Promise<boolean> {
  return fetch(`${url}/health`).then(
    (response) => response.ok,
    () => false,
  );
}

/** Starts llama.cpp's server with one model. `url` is the base of its OpenAI-compatible API. */
export async function startLlamaServer(model: string): Promise<Loopback> {
  const program = findOrInstall();
  const free = await listen(() => {});
  await free.close();
  const { hostname, port } = new URL(free.url);
  const options = ["--model", model, "--host", hostname, "--port", port, "--ctx-size", "4096", "--parallel", "1"];
  const child = spawn(program, [...options, "--jinja"], { stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  process.once("exit", () => child.kill());
  let log = "";
  child.stderr.on("data", (text) => (log = `${log}${text}`.slice(-2000)));

  while (!(await isReady(free.url))) {
    if (child.exitCode !== null || child.signalCode) throw new Error(`llama-server stopped on ${model}:\n${log}`);
    await setTimeout(200);
  }
  return {
    url: `${free.url}/v1`,
    async close() {
      child.kill();
      await exited;
    },
  };
}
