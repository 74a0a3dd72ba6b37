import { once } from "node:events";
import { createReadStream, statSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import { basename } from "node:path";

export interface Loopback {
  url: string;
  close(): Promise<void>;
}

/** A server on a free loopback port that lets pages of any origin call it, as model hosts do. */
export async function listen(handle: RequestListener): Promise<Loopback> {
  const server = createServer((request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("access-control-allow-headers", "authorization, content-type");
    if (request.method === "OPTIONS") response.end();
    else handle(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  if (!address || typeof address === "string") throw new Error("The test server got no port.");
  return {
    url: `http://127.0.0.1:${address.port}`,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** Serves one file; `url` is the link to it. */
export async function serveFile(path: string): Promise<Loopback> {
  const { size } = statSync(path);
  const server = await listen((_request, response) => {
    createReadStream(path).pipe(response.writeHead(200, { "content-length": size }));
  });
  return { ...server, url: `${server.url}/${encodeURIComponent(basename(path))}` };
}
