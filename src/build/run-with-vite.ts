// Runs a script that needs Vite, as the registry does for import.meta.glob: run-with-vite.ts main.ts [arguments]
import { resolve } from "node:path";
import { createServer, createServerModuleRunner } from "vite";
import config from "../../vitest.config.ts";

// The script finds its own arguments where it would under Node.
const [script] = process.argv.splice(2, 1);
if (!script) {
  console.error("Name the script to run, as in: tsx src/build/run-with-vite.ts src/evaluation/main.ts");
  process.exit(1);
}

const server = await createServer({
  configFile: false,
  root: resolve(import.meta.dirname, "../.."),
  resolve: config.resolve,
  ssr: { noExternal: [/solid-js/] },
  optimizeDeps: { noDiscovery: true },
  server: { middlewareMode: true, ws: false, watch: null },
  logLevel: "warn",
});
try {
  await createServerModuleRunner(server.environments.ssr, { hmr: false }).import(resolve(script));
} finally {
  await server.close();
}
