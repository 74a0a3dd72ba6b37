import { stored } from "../workspace/stored.ts";

export interface OutsideRequest {
  time: number;
  /** Absent where the content policy blocked the request: the browser does not report its method. */
  method?: string;
  address: string;
  purpose: string;
  blocked?: true;
}

export const MOST_KEPT = 1000;
const NAME = "outside-requests";
const log = stored<OutsideRequest[]>(NAME, 1, []);

/** A `fetch` for the workers that may reach other origins. Each request is in the list before it is sent. */
export function loggedFetch(purpose: string): typeof fetch {
  return async (input, init) => {
    const request = new Request(input, init);
    await record(request.url, { method: request.method, purpose });
    const response = await fetch(request);
    if (response.redirected) await record(response.url, { method: request.method, purpose: `${purpose} (redirected)` });
    return response;
  };
}

/** Lists the page's own attempts to reach another origin, which the content policy stops. */
export function logBlockedRequests(): void {
  document.addEventListener("securitypolicyviolation", ({ blockedURI }) => {
    // Other violations name no address, only "eval" or "inline".
    if (/^(http|ws)s?:/.test(blockedURI)) void record(blockedURI, { purpose: "Never sent", blocked: true });
  });
}

/** Calls `show` with the list, newest first: now, and whenever a tab or worker adds to it. Returns how to stop. */
export function watchOutsideRequests(show: (requests: OutsideRequest[]) => void): () => void {
  const channel = new BroadcastChannel(NAME);
  const refresh = (): void => void log.load().then(show);
  channel.addEventListener("message", refresh);
  refresh();
  return () => channel.close();
}

export function clearOutsideRequests(): Promise<void> {
  return change(() => []);
}

function record(url: string, details: Omit<OutsideRequest, "time" | "address">): Promise<void> {
  // Keys and signatures travel in the query, the fragment or the user name, so none of those is kept.
  const { origin, pathname } = new URL(url);
  const request = { time: Date.now(), address: origin + pathname, ...details };
  return change((requests) => [request, ...requests].slice(0, MOST_KEPT));
}

async function change(edit: (requests: OutsideRequest[]) => OutsideRequest[]): Promise<void> {
  await navigator.locks.request(NAME, async () => log.save(edit(await log.load())));
  const channel = new BroadcastChannel(NAME);
  channel.postMessage("changed");
  channel.close();
}
