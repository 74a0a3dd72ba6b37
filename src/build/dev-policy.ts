import type { Plugin } from "vite";
import { policyHeaders } from "../offline/policy.ts";

/** Puts the dev server under the content policy, so that a forbidden request fails while it is being written. */
export function devPolicy(): Plugin {
  return {
    name: "mapsay:dev-policy",
    configureServer(server) {
      server.middlewares.use((request, response, next) => {
        response.setHeaders(new Map(Object.entries(policyHeaders(request.url!.split("?")[0]))));
        next();
      });
    },
  };
}
