import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import solid from "vite-plugin-solid";
import { devPolicy } from "./src/build/dev-policy.ts";
import { launcher } from "./src/build/launcher.ts";
import { notices } from "./src/build/notices.ts";
import { precompress } from "./src/build/precompress.ts";
import { pwa } from "./src/build/pwa.ts";
import { sampleData } from "./src/build/sample-data.ts";

const licences = notices();

export default defineConfig({
  base: "./",
  plugins: [solid(), devPolicy(), sampleData(), licences.collect, licences.emit, pwa(), precompress(), launcher()],
  resolve: {
    alias: {
      // DuckDB ships this build but leaves it out of its exports map.
      "duckdb-browser-blocking": fileURLToPath(
        new URL("node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking.mjs", import.meta.url),
      ),
    },
  },
  optimizeDeps: {
    // Bundling would part SQLite from the wasm file that it finds beside itself.
    exclude: ["@sqlite.org/sqlite-wasm"],
    entries: ["index.html", "workers/*.ts"],
  },
  worker: {
    format: "es",
    plugins: () => [licences.collect],
    rolldownOptions: {
      // The content policy knows the workers that may reach other origins by this path.
      output: { entryFileNames: "assets/workers/[name]-[hash].js" },
      checks: { eval: false }, // DuckDB has some, to load extensions. The policy forbids it, so the warning is noise.
    },
  },
  build: {
    target: "es2023",
    assetsInlineLimit: 0, // A script inlined as a data: address would break the content policy.
    reportCompressedSize: false,
    chunkSizeWarningLimit: 8000, // The engines are large and load late; a test holds the size of the first screen.
  },
});
