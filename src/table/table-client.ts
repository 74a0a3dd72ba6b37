import type { Remote } from "comlink";
import { WorkerBridge } from "../engine/worker-bridge.ts";
import type { TableServer } from "./table-server.ts";

export type TableApi = Remote<TableServer>;

/** The page's way to a table's server. Calls take turns, and all of them fail once it is closed. */
export interface TableClient {
  call<Result>(action: (server: TableApi) => Promise<Result>): Promise<Result>;
  close(): void;
}

/** Each table gets a new worker, since a wasm heap never shrinks. */
export function workerClient(): TableClient {
  const bridge = new WorkerBridge<TableServer>(
    () => new Worker(new URL("../../workers/table.ts", import.meta.url), { type: "module" }),
  );
  const closed = new AbortController();
  return {
    call: (action) => bridge.call(action, closed.signal),
    close() {
      closed.abort();
      bridge.stop();
    },
  };
}
