import { join } from "node:path";
import { build } from "vite";

/** Builds the harness with the app's own page, service worker and build settings. */
export async function buildHarness(release: number, outDir: string): Promise<void> {
  await build({
    root: join(import.meta.dirname, "../.."),
    logLevel: "error",
    define: { "import.meta.env.RELEASE": release },
    resolve: { alias: { "/src/ui/main.tsx": join(import.meta.dirname, "main.tsx") } },
    build: { outDir, emptyOutDir: true },
  });
}
