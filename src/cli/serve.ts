import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import { policyHeaders } from "../offline/policy.ts";

export interface Served {
  /** The app's address, ending in a slash. */
  url: string;
  /** Stops serving and drops open connections. */
  close(): Promise<void>;
}

const LOOPBACK = "127.0.0.1";

export function appUrl(port: number, base = "/"): string {
  return `http://${LOOPBACK}:${port}${base}`;
}

/** Serves the built app in `root` to this machine alone, under the path `base`. Port 0 takes any free port. */
export async function serve(options: { root: string; port: number; base?: string }): Promise<Served> {
  if (!existsSync(join(options.root, "index.html"))) {
    throw new Error(`There is no built app in ${options.root}. Run "npm run build" first.`);
  }
  const base = `/${options.base ?? ""}/`.replaceAll(/\/+/g, "/");
  const sendFile = sirv(options.root, {
    dev: true, // Looks at the disk on each request, so that a new build is served without a restart.
    etag: true,
    gzip: true,
    setHeaders: (response, pathname) => response.setHeaders(new Map(Object.entries(policyHeaders(pathname)))),
  });

  const server = createServer((request, response) => {
    const path = request.url ?? "/";
    if (path.startsWith(base)) {
      request.url = path.slice(base.length - 1);
      delete request.headers.range; // The app asks for whole files, and sirv throws on a backward range.
      sendFile(request, response);
    } else if (`${path}/` === base) {
      response.writeHead(302, { Location: base }).end();
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(options.port, LOOPBACK), "listening");

  return {
    url: appUrl((server.address() as AddressInfo).port, base),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
