import type { Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const isPage = ({ url }: { url: string }): number => Number(url === "index.html");

/** Builds the web app manifest, and the service worker with its list of files. */
export function pwa(): Plugin[] {
  return VitePWA({
    strategies: "injectManifest",
    srcDir: "workers",
    filename: "service-worker.ts",
    injectRegister: false,
    includeManifestIcons: false,
    manifest: {
      name: "Mapsay",
      short_name: "Mapsay",
      description: "The GIS you talk to: offline, in your browser",
      display: "standalone",
      theme_color: "#0b6e5f",
      background_color: "#f5f4f0",
      icons: [
        { src: "icon.svg", sizes: "any", type: "image/svg+xml" },
        { src: "icon-192.png", sizes: "192x192", type: "image/png" },
        { src: "icon-512.png", sizes: "512x512", type: "image/png" },
        { src: "icon-maskable.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
      ],
    },
    injectManifest: {
      rollupFormat: "iife",
      globPatterns: ["**/*"],
      // The plugin lists the web app manifest by itself.
      globIgnores: ["**/*.gz", "cli/**", "manifest.webmanifest"],
      maximumFileSizeToCacheInBytes: Number.MAX_SAFE_INTEGER,
      manifestTransforms: [
        // Workbox drops `size`, which the progress figure needs. The page is saved last, so that a saved page never
        // lacks its scripts.
        (files) => ({
          manifest: files.map((file) => ({ ...file, bytes: file.size })).toSorted((a, b) => isPage(a) - isPage(b)),
        }),
      ],
    },
  });
}
